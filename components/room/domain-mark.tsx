import { BadgeCheck } from "lucide-react";
import type { ReactNode } from "react";

/** Marks a proved domain. Names are shown as bare text, so no name can imitate the icon, border and background. */
export function DomainMark({ domain }: { domain: string }): ReactNode {
  return (
    <span
      title="Its organization proved to the server that it controls this domain."
      className="border-good/50 bg-good-wash text-good inline-flex max-w-full items-center gap-1 rounded-sm border px-1.5 align-middle font-mono text-[0.6875rem]/[1.125rem] font-normal"
    >
      <BadgeCheck role="img" aria-label="Proved domain:" className="size-3 shrink-0" />
      <span dir="ltr" translate="no" className="min-w-0 break-all">
        {domain}
      </span>
    </span>
  );
}
