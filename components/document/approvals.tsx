import { Check, CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { DomainMark } from "@/components/room/domain-mark";
import { cn } from "@/components/ui/cn";
import type { VersionSummary } from "@/server/documents/document.types";

export function Approvals({ version, parties }: Pick<VersionSummary, "version" | "parties">): ReactNode {
  return (
    <ul aria-label={`Approvals of version ${version}`} className="flex flex-col gap-1.5 text-sm">
      {parties.map(({ name, approved, domain }, index) => (
        <li key={index} className="flex items-start justify-between gap-4">
          <span className="flex min-w-0 flex-wrap items-center gap-x-2 overflow-clip wrap-anywhere">
            <bdi className="font-semibold">{name}</bdi> {domain && <DomainMark domain={domain} />}
          </span>{" "}
          <span className={cn("flex shrink-0 items-center gap-1.5 text-xs/5", approved ? "text-good" : "text-muted")}>
            {approved ? <Check aria-hidden className="size-3.5" /> : <CircleDashed aria-hidden className="size-3.5" />}
            {approved ? "Approved" : "Has not approved"}
          </span>
        </li>
      ))}
    </ul>
  );
}
