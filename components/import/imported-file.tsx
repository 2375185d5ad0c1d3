import type { ReactNode } from "react";
import { FileName } from "@/components/files/file-name";
import { Markdown } from "@/components/markdown/markdown";
import { countOf } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import { Choice } from "@/components/ui/choice";
import { Notice } from "@/components/ui/notice";
import { ConversionWarnings } from "./conversion-warnings";
import type { Imported } from "./imported";

interface ImportedFileProps {
  imported: Imported;
  /** Shown formatted. The editor leaves it out, since it shows the text itself. */
  text?: string;
  /** Why the room cannot keep the file, if it cannot. */
  obstacle?: string;
  onChange: (imported: Imported) => void;
  onRemove: () => void;
}

/** What came of a file, before anything is saved. */
export function ImportedFile({ imported, text, obstacle, onChange, onRemove }: ImportedFileProps): ReactNode {
  const { file, warnings, comments, unchanged, keepOriginal } = imported;
  return (
    <section aria-label="The converted file" className="flex min-w-0 flex-col gap-3">
      <div className="flex items-center justify-between gap-2 text-sm">
        <p role="status" className="min-w-0 wrap-anywhere">
          Read from <FileName name={file.name} />. Nothing is saved yet.
        </p>
        <Button variant="ghost" size="sm" onClick={onRemove} className="shrink-0">
          Undo
        </Button>
      </div>
      {unchanged && <Notice>The file has the same words as the current version.</Notice>}
      <ConversionWarnings warnings={warnings} />
      {text && (
        <div
          tabIndex={0}
          role="region"
          aria-label="Preview"
          className="border-line max-h-80 overflow-y-auto rounded-md border p-3"
        >
          <Markdown text={text} isDocument />
        </div>
      )}
      {obstacle ? (
        <p className="text-muted text-xs">{obstacle}</p>
      ) : (
        <Choice
          type="checkbox"
          checked={keepOriginal}
          onChange={() => onChange({ ...imported, keepOriginal: !keepOriginal })}
          label={comments ? `Share the file and its ${countOf(comments, "comment")}` : "Share the file too"}
          about="The other parties can download it, with any hidden text, tracked changes and comments. Only the text is approved."
        />
      )}
    </section>
  );
}
