import { FileText, Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import { TextField } from "@/components/form/fields";
import { countOf } from "@/components/room/room-wording";
import { Button, buttonClass } from "@/components/ui/button";

interface PastedOrFileProps {
  name: string;
  label: string;
  hint: string;
  /** Names the file's control, such as "the text". */
  noun: string;
  file?: File;
  onFile: (file: File | undefined) => void;
}

/** A file is never put into the text box, which would turn its CRLF into LF. */
export function PastedOrFile({ name, label, hint, noun, file, onFile }: PastedOrFileProps): ReactNode {
  return (
    <div className="relative">
      {file ? (
        <>
          <p className="text-sm font-medium">{label}</p>
          <div className="bg-well mt-1.5 flex items-center gap-3 rounded-md py-1.5 ps-3 pe-1.5 text-sm">
            <FileText aria-hidden className="text-muted size-4 shrink-0" />
            <p className="min-w-0 grow wrap-anywhere">
              <bdi>{file.name}</bdi> <span className="text-muted text-xs">{countOf(file.size, "byte")}</span>
            </p>
            <Button
              variant="ghost"
              size="sm"
              aria-label={`Remove the file of ${noun}`}
              onClick={() => onFile(undefined)}
            >
              Remove
            </Button>
          </div>
        </>
      ) : (
        <TextField
          {...{ name, label, hint }}
          multiline
          required={false}
          spellCheck={false}
          className="max-h-48 font-mono wrap-anywhere sm:text-xs"
        />
      )}
      <label
        className={buttonClass({
          variant: "ghost",
          size: "sm",
          className: "text-accent outline-accent absolute -end-2.5 -top-2 cursor-pointer has-focus-visible:outline-2",
        })}
      >
        <Paperclip aria-hidden /> Choose a file <span className="sr-only">for {noun}</span>
        <input
          type="file"
          className="sr-only"
          onChange={({ target }) => {
            onFile(target.files?.[0] ?? file);
            // Otherwise, choosing the same file again after correcting it would fire no event.
            target.value = "";
          }}
        />
      </label>
    </div>
  );
}
