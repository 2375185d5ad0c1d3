import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { use, type MouseEvent, type ReactNode } from "react";
import { SeatToken } from "@/components/api/seat-token";
import { cn } from "@/components/ui/cn";
import { Digest } from "@/components/ui/digest";
import { saveBlob } from "@/components/ui/save-blob";
import { isImage } from "@/server/files/file-types";
import { formatSize } from "@/server/platform/byte-sizes";
import type { Attachment } from "@/server/room/log/attachments";
import { fetchFile, pathOf } from "./fetch-file";
import { FileImage } from "./file-image";
import { FileName } from "./file-name";

function FileCard({ file, withDigest }: { file: Attachment; withDigest?: boolean }): ReactNode {
  const token = use(SeatToken);
  const save = useMutation({ mutationFn: async (key: string) => saveBlob(file.name, await fetchFile(file, key)) });

  function saveAsSeat(event: MouseEvent): void {
    if (!token) return;
    event.preventDefault();
    if (!save.isPending) save.mutate(token);
  }

  return (
    <li className="bg-sheet w-72 max-w-full break-inside-avoid overflow-clip rounded-lg border">
      {isImage(file) && <FileImage file={file} />}
      <a
        href={pathOf(file)}
        download
        onClick={saveAsSeat}
        className="hover:bg-well flex items-center gap-2.5 px-3 py-2 text-sm -outline-offset-2"
      >
        <Download role="img" aria-label="Download" className="text-muted size-4 shrink-0" />
        <FileName name={file.name} className="grow font-medium" />
        <span className="text-muted shrink-0 text-xs tabular-nums">
          {save.isPending ? "Fetching…" : formatSize(file.size)}
        </span>
      </a>
      {withDigest && (
        <p className="text-muted px-3 pb-2 text-xs">
          SHA-256 <Digest hex={file.sha256} short />
        </p>
      )}
      {save.isError && (
        <p role="alert" className="text-danger px-3 pb-2 text-xs">
          It could not be fetched. Try again.
        </p>
      )}
    </li>
  );
}

interface FileListProps {
  files: readonly Attachment[];
  /** Shows each file's SHA-256, for files that are approved with a version. */
  withDigest?: boolean;
  className?: string;
}

export function FileList({ files, withDigest, className }: FileListProps): ReactNode {
  return (
    <ul aria-label="Files" className={cn("flex flex-wrap items-start gap-2", className)}>
      {files.map((file) => (
        <FileCard key={file.id} file={file} withDigest={withDigest} />
      ))}
    </ul>
  );
}
