import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

/** A key's whole fingerprint, which is never clipped, since people compare it. */
export function Fingerprint({ of, className }: { of: string; className?: string }): ReactNode {
  return (
    <span className={cn("text-muted flex items-start gap-1.5", className)}>
      <KeyRound role="img" aria-label="Key’s fingerprint:" className="mt-0.5 size-3 shrink-0" />
      <code dir="ltr" translate="no" className="font-mono text-xs break-all select-all">
        {of}
      </code>
    </span>
  );
}
