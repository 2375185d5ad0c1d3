import { MessageSquareText } from "lucide-react";
import type { ReactNode } from "react";
import { VisibleText } from "@/components/markdown/visible-text";
import { cn } from "@/components/ui/cn";
import type { Clause } from "@/server/documents/outline/outline";

/** Deeper levels are left out while they would make the list longer than this. */
const MOST_ENTRIES = 150;
const DEEPEST = 3;

function entriesOf(outline: Clause[]): Clause[] {
  const levels = Array.from({ length: DEEPEST }, (_, above) => outline.filter(({ level }) => level <= above + 1));
  // A title that stands over everything is no outline by itself.
  return levels.reduce((chosen, deeper) => (chosen.length < 3 || deeper.length <= MOST_ENTRIES ? deeper : chosen));
}

interface OutlineListProps {
  outline: Clause[];
  /** The clause that the reader is at. */
  reached: Clause | undefined;
  /** The offset of each open comment. */
  commented: number[];
  onChoose: (clause: Clause) => void;
}

export function OutlineList({ outline, reached, commented, onChoose }: OutlineListProps): ReactNode {
  const entries = entriesOf(outline);
  const current = entries.findLast(({ start }) => reached && start <= reached.start);
  return (
    <ol translate="no" className="-mx-2 text-sm">
      {entries.map((clause, index) => {
        const { name, number, heading, level, start } = clause;
        const end = entries[index + 1]?.start ?? Infinity;
        const count = commented.filter((offset) => start <= offset && offset < end).length;
        return (
          <li key={name}>
            <button
              type="button"
              aria-current={clause === current ? "location" : undefined}
              // The dialog opens at the element with this attribute.
              ref={(button) => void button?.toggleAttribute("autofocus", clause === current)}
              onClick={() => onChoose(clause)}
              style={{ paddingInlineStart: `${level * 0.75 - 0.25}rem` }}
              className={cn(
                "hover:bg-ink/5 aria-[current]:bg-well flex w-full items-center gap-2 rounded-md py-1.5 pe-2 text-start -outline-offset-2 pointer-coarse:py-2.5",
                level < 3 && "font-medium",
              )}
            >
              {number && <span className="text-muted shrink-0 tabular-nums">{number}</span>}{" "}
              <bdi className="min-w-0 grow truncate">
                <VisibleText text={heading} />
              </bdi>{" "}
              {count > 0 && (
                <span className="text-caution flex shrink-0 items-center gap-1 text-xs tabular-nums">
                  <MessageSquareText role="img" aria-label="Open comments:" className="size-3.5" /> {count}
                </span>
              )}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
