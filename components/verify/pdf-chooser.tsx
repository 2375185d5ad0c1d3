import { useMutation } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import type { ReactNode } from "react";
import { countOf } from "@/components/room/room-wording";
import { Button, buttonClass } from "@/components/ui/button";
import { loadPdfVerifier } from "./check-pdf";

interface PdfChooserProps {
  file: File | undefined;
  disabled: boolean;
  onFile: (file: File | undefined) => void;
}

/** Fetches the code that reads a PDF, for someone who wants to cut the connection before they choose the file. */
function PrepareOffline(): ReactNode {
  const { mutate, isPending, isSuccess, isError } = useMutation({ mutationFn: loadPdfVerifier });
  return (
    <>
      <Button variant="ghost" size="sm" busy={isPending} onClick={() => mutate()}>
        Prepare to check offline
      </Button>
      <p aria-live="polite" className="text-muted text-xs empty:sr-only">
        {isSuccess && "Ready. You can go offline, as long as this page stays open."}
        {isError && "That needs a connection. Reload this page and try again."}
      </p>
    </>
  );
}

export function PdfChooser({ file, disabled, onFile }: PdfChooserProps): ReactNode {
  return (
    <div className="border-edge/60 flex flex-col items-center gap-2 rounded-lg border border-dashed px-4 py-6 text-center">
      <FileUp aria-hidden className="text-muted size-6" />
      <p className="max-w-full text-sm font-medium wrap-anywhere">
        {file ? <bdi>{file.name}</bdi> : "Drop the agreement’s PDF here"}
        {file && <span className="text-muted block text-xs font-normal">{countOf(file.size, "byte")}</span>}
      </p>
      <label
        className={buttonClass({
          variant: "secondary",
          size: "sm",
          className: "outline-accent cursor-pointer has-focus-visible:outline-2 has-disabled:opacity-50",
        })}
      >
        Choose a PDF
        <input
          type="file"
          accept=".pdf,application/pdf"
          className="sr-only"
          disabled={disabled}
          onChange={({ target }) => {
            onFile(target.files?.[0] ?? file);
            // Otherwise, choosing the same file again would fire no event.
            target.value = "";
          }}
        />
      </label>
      {file ? (
        <Button variant="ghost" size="sm" disabled={disabled} onClick={() => onFile(undefined)}>
          Remove the PDF
        </Button>
      ) : (
        <PrepareOffline />
      )}
    </div>
  );
}
