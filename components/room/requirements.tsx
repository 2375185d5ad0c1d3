import { Scale } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { REQUIREMENTS } from "@/server/room/requirements";

const SENTENCES = new Map(Object.entries(REQUIREMENTS));

/** What a room asks of an agreement. A certificate from a later release may name a rule that this one does not know. */
export function Requirements({ of = [], className }: { of?: readonly string[]; className?: string }): ReactNode {
  if (of.length === 0) return null;
  return (
    <ul aria-label="Rules of approval" className={cn("text-muted flex flex-col gap-1 text-[0.8125rem]/5", className)}>
      {of.map((requirement) => (
        <li key={requirement} className="flex gap-1.5 wrap-anywhere">
          <Scale aria-hidden className="mt-0.75 size-3.5 shrink-0" />
          {SENTENCES.get(requirement) ?? `The room required “${requirement}”.`}
        </li>
      ))}
    </ul>
  );
}
