import { memo, useState, type ReactNode } from "react";
import { WithBold } from "@/components/markdown/bold-marks";
import { VisibleText } from "@/components/markdown/visible-text";
import { compareWords } from "./compare-words";

const CONTEXT_LINES = 3;
const FEWEST_FOLDED = 4;

/** A change that is only line breaks would be invisible, so each is shown as an arrow. */
function Changed({ text }: { text: string }): ReactNode {
  return <VisibleText text={text.trim() === "" ? text.replace(/(?<!\r)\n/g, "↵\n") : text} showLineEnds />;
}

function Folded({ text, isFirst, isLast }: { text: string; isFirst: boolean; isLast: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const lines = text.split(/(?<=\n)/);
  const [start, end] = [isFirst ? 0 : CONTEXT_LINES, lines.length - (isLast ? 0 : CONTEXT_LINES)];
  if (isOpen || end - start < FEWEST_FOLDED) return <WithBold text={text} />;
  return (
    <>
      <WithBold text={lines.slice(0, start).join("")} />
      <button
        type="button"
        onClick={() => setOpen(true)}
        className="bg-well text-muted hover:text-ink my-1.5 block w-full rounded-sm py-1 text-center font-sans text-xs"
      >
        Show {(end - start).toLocaleString("en")} unchanged lines
      </button>
      <WithBold text={lines.slice(end).join("")} />
    </>
  );
}

interface WordChangesProps {
  before: string;
  after: string;
  /** Long stretches without a change are folded away, and unchanged words show their bold type. */
  folds?: boolean;
}

/** The later text, with what was struck out and what was added marked in it. */
export const WordChanges = memo(function WordChanges({ before, after, folds }: WordChangesProps): ReactNode {
  return compareWords(before, after).map((stretch, index, all) => {
    if ("same" in stretch) {
      if (!folds) return <VisibleText key={index} text={stretch.same} />;
      return <Folded key={index} text={stretch.same} isFirst={index === 0} isLast={index === all.length - 1} />;
    }
    return (
      <span
        key={index}
        data-change
        className="outline-accent scroll-mt-20 rounded-xs outline-offset-2 aria-[current]:outline-2"
      >
        {stretch.removed && (
          <del className="bg-danger-wash text-danger rounded-xs px-0.5">
            <Changed text={stretch.removed} />
          </del>
        )}
        {stretch.added && (
          <ins className="bg-good-wash text-good rounded-xs px-0.5">
            <Changed text={stretch.added} />
          </ins>
        )}
      </span>
    );
  });
});
