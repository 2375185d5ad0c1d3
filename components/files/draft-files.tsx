import { Paperclip, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { formatSize } from "@/server/platform/byte-sizes";
import type { Attachment } from "@/server/room/log/attachments";
import { FileName } from "./file-name";
import type { Uploads } from "./use-uploads";

interface RowProps {
  file: { name: string; size: number };
  onRemove: () => void;
  children?: ReactNode;
}

function Row({ file: { name, size }, onRemove, children }: RowProps): ReactNode {
  return (
    <li className="flex items-center gap-2 py-0.5 text-xs">
      <Paperclip aria-hidden className="text-muted size-3 shrink-0" />
      <div className="flex min-w-0 grow flex-wrap items-center gap-x-2">
        <FileName name={name} className="font-semibold" />
        <span className="text-muted shrink-0 tabular-nums">{formatSize(size)}</span>
        {children}
      </div>
      <Button variant="ghost" size="icon" aria-label={`Remove ${name}`} onClick={onRemove} className="size-6">
        <X aria-hidden />
      </Button>
    </li>
  );
}

interface DraftFilesProps {
  files: readonly Attachment[];
  uploads: Uploads;
  onChange: (files: Attachment[]) => void;
  className?: string;
}

/** The files that will go with what is being written, and those still on their way. */
export function DraftFiles({ files, uploads, onChange, className }: DraftFilesProps): ReactNode {
  if (files.length + uploads.unfinished.length === 0) return null;
  return (
    <ul aria-label="Attached files" className={cn("max-h-[25dvh] overflow-y-auto", className)}>
      {files.map((file) => (
        <Row key={file.id} file={file} onRemove={() => onChange(files.filter((each) => each !== file))} />
      ))}
      {uploads.unfinished.map((upload) => {
        const { key, file, sentBytes, failure } = upload;
        return (
          <Row key={key} file={file} onRemove={() => uploads.remove(upload)}>
            {failure ? (
              <>
                <span role="alert" className="text-danger">
                  {failure.message}
                </span>
                <button type="button" onClick={() => uploads.retry(upload)} className="min-h-6 font-semibold underline">
                  Try again
                </button>
              </>
            ) : (
              <progress
                aria-label={`Uploading ${file.name}`}
                value={sentBytes}
                max={file.size || 1}
                className="bg-ink/15 [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-value]:bg-accent h-1.5 w-28 appearance-none overflow-clip rounded-full [&::-webkit-progress-bar]:bg-transparent"
              />
            )}
          </Row>
        );
      })}
    </ul>
  );
}
