import { ChevronDown } from "lucide-react";
import { useId, useRef, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { countOf } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";

/** About two screens of text. Folding goes by the text and not by its height, so that the server can fold it too. */
const LONG = { characters: 4000, lines: 80 };

const isLong = (text: string): boolean =>
  text.length > LONG.characters || text.split("\n", LONG.lines + 1).length > LONG.lines;

function Fold({ text, children }: { text: string; children: ReactNode }): ReactNode {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);

  /** Keeps the top of the message in place. The transcript grows upwards, so the reader would otherwise land at its end. */
  function unfold(): void {
    const topOf = (): number => box.current?.getBoundingClientRect().top ?? 0;
    const before = topOf();
    flushSync(() => setOpen(true));
    box.current?.closest("[role=region]")?.scrollBy({ top: topOf() - before });
  }

  return (
    <>
      <div
        id={id}
        ref={box}
        // Tabbing into the message unfolds it, so that the focus never rests on a hidden link.
        onKeyUp={({ key }) => key === "Tab" && !isOpen && unfold()}
        className={cn(!isOpen && "not-print:max-h-80 not-print:overflow-clip not-print:mask-b-from-75%")}
      >
        {children}
      </div>
      <Button
        variant="secondary"
        size="sm"
        aria-expanded={isOpen}
        aria-controls={id}
        onClick={isOpen ? () => setOpen(false) : unfold}
        className="my-1.5 print:hidden"
      >
        <ChevronDown aria-hidden className={cn(isOpen && "rotate-180")} />
        {isOpen ? "Show less" : `Show all ${countOf(Array.from(text).length, "character")}`}
      </Button>
    </>
  );
}

/** A long message shows its beginning until it is asked for, so that it does not bury the talk around it. */
export function FoldedText({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return isLong(text) ? <Fold text={text}>{children}</Fold> : children;
}
