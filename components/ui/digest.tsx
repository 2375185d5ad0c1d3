import type { ReactNode } from "react";
import { cn } from "./cn";

/** A SHA-256. Where it is `short`, all its digits are still there to be selected, found and printed. */
export function Digest({ hex, short }: { hex: string; short?: boolean }): ReactNode {
  return (
    <code
      dir="ltr"
      translate="no"
      title={short ? hex : undefined}
      className={cn(
        "font-mono text-xs break-all select-all",
        short && "not-print:inline-block not-print:max-w-[13.2ch] not-print:truncate not-print:align-bottom",
      )}
    >
      {hex}
    </code>
  );
}
