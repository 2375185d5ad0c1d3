import { useState, type ClipboardEvent, type DragEvent, type ReactNode } from "react";
import { cn } from "@/components/ui/cn";

interface FileDropProps {
  /** Without it, files are left to the browser. */
  onFiles: ((files: FileList) => void) | undefined;
  className?: string;
  children: ReactNode;
}

/** Takes the files that are dropped on it, or pasted into a field inside it. */
export function FileDrop({ onFiles, className, children }: FileDropProps): ReactNode {
  const [isOver, setOver] = useState(false);

  function hover(event: DragEvent): void {
    if (!onFiles || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(true);
  }

  function take(event: DragEvent | ClipboardEvent, { files }: DataTransfer): void {
    setOver(false);
    if (!onFiles || files.length === 0) return;
    event.preventDefault();
    onFiles(files);
  }

  function paste(event: ClipboardEvent): void {
    // Office programs copy a picture of the text along with the text.
    const { types } = event.clipboardData;
    if (!(types.includes("text/plain") && types.includes("text/html"))) take(event, event.clipboardData);
  }

  return (
    <div
      onDragOver={hover}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => take(event, event.dataTransfer)}
      onPaste={paste}
      className={cn(className, isOver && "outline-accent outline-2 outline-dashed")}
    >
      {children}
    </div>
  );
}
