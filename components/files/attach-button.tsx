import { Paperclip } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { Button, type ButtonLook } from "@/components/ui/button";

type AttachButtonProps = ButtonLook & { onFiles: (files: FileList) => void; children?: ReactNode };

export function AttachButton({ onFiles, children, ...look }: AttachButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        aria-label="Attach files"
        title="Attach files, or drop or paste them"
        onClick={() => input.current?.click()}
        {...look}
      >
        <Paperclip aria-hidden /> {children}
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files) onFiles(target.files);
          // Otherwise the same file could not be chosen again.
          target.value = "";
        }}
      />
    </>
  );
}
