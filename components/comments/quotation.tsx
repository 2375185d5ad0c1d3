import type { ReactNode } from "react";
import { beginningOf } from "@/components/markdown/excerpt";
import { withoutBold } from "@/components/markdown/bold-marks";
import { VisibleText } from "@/components/markdown/visible-text";
import { cn } from "@/components/ui/cn";
import { WordChanges } from "@/components/ui/word-changes";
import { directionOf } from "@/server/platform/markdown/direction";
import { sidesOf } from "./comment-wording";

/** The words that a comment is about, or what a suggestion would change in them. */
export function Quotation({ quote, replacement }: { quote: string; replacement: string | null }): ReactNode {
  const isSuggestion = replacement !== null;
  return (
    <div
      dir={directionOf(quote)}
      translate="no"
      className={cn(
        "wrap-anywhere",
        isSuggestion
          ? "bg-paper overflow-clip rounded-md px-2 py-1.5 whitespace-pre-wrap"
          : "border-caution/60 text-muted line-clamp-2 border-s-2 ps-2 text-xs/5",
      )}
    >
      {isSuggestion ? (
        <WordChanges {...sidesOf(quote, replacement)} />
      ) : (
        <VisibleText text={withoutBold(beginningOf(quote))} />
      )}
    </div>
  );
}
