import type { ReactNode } from "react";
import { cn } from "./cn";

/** Shows a SHA-256. `short` only clips it on screen, so all of its digits can still be selected, found and printed. */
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
