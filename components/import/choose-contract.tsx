import { FileUp } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CONTRACT_ENDINGS } from "./imported";

interface ChooseContractProps {
  busy: boolean;
  onFile: (file: File) => void;
  children: string;
}

export function ChooseContract({ busy, onFile, children }: ChooseContractProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button variant="secondary" size="sm" busy={busy} onClick={() => input.current?.click()}>
        <FileUp aria-hidden /> {children}
      </Button>
      <input
        ref={input}
        type="file"
        accept={CONTRACT_ENDINGS.join()}
        aria-label="The contract’s file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          // Otherwise the same file could not be chosen again.
          target.value = "";
        }}
      />
    </>
  );
}
