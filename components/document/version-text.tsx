import { useLayoutEffect, useRef, type ReactNode } from "react";
import type { Sheet } from "@/components/comments/shown-text";
import { Markdown } from "@/components/markdown/markdown";
import { cn } from "@/components/ui/cn";

interface VersionTextProps {
  text: string;
  /** Keeps a margin for comments, where the page is wide enough for one. */
  hasMargin: boolean;
  /** Receives the text's elements, and null when they leave the page. */
  onSheet: (sheet: Sheet | null) => void;
}

/** A version's formatted text. The comments find their places in it by themselves. */
export function VersionText({ text, hasMargin, onSheet }: VersionTextProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const words = useRef<HTMLDivElement>(null);
  const margin = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (frame.current && words.current && margin.current)
      onSheet({ frame: frame.current, text: words.current, margin: margin.current });
    return () => onSheet(null);
  }, [onSheet]);
  return (
    <div ref={frame} tabIndex={-1} className="@container/text relative outline-none">
      <div className="flex justify-between gap-7 print:block">
        <div ref={words} className="max-w-3xl min-w-0 grow print:max-w-none">
          <Markdown text={text} isDocument />
        </div>
        <div
          ref={margin}
          className={cn(
            "relative hidden w-66 shrink-0 *:absolute *:w-full @4xl/text:w-76 print:hidden!",
            hasMargin && "@[43rem]/text:block",
          )}
        />
      </div>
    </div>
  );
}
