import { memo, type ReactNode } from "react";
import { withoutBold } from "@/components/markdown/bold-marks";
import { beginningOf } from "@/components/markdown/excerpt";
import { VisibleText } from "@/components/markdown/visible-text";
import { Badge } from "@/components/ui/badge";
import type { CommentView } from "@/server/comments/comment.types";
import { directionOf } from "@/server/platform/markdown/direction";
import { outcomeOf, verbOf } from "./comment-wording";

interface CommentRowProps {
  comment: CommentView;
  isNew?: boolean;
  onShow: (id: string) => void;
}

/** A comment in a list, in a few lines. It leads to the comment's place in the text. */
export const CommentRow = memo(function CommentRow({ comment, isNew, onShow }: CommentRowProps): ReactNode {
  const { id, author, clause, text, quote, replacement, replies } = comment;
  const outcome = outcomeOf(comment);
  const quoted = (source: string): string => `“${beginningOf(withoutBold(source))}”`;
  const words = replacement ? `${quoted(replacement)} for ${quoted(quote)}` : quoted(quote);
  const gist = beginningOf(text);
  return (
    <li className="[contain-intrinsic-size:auto_4.75rem] [content-visibility:auto] not-first:border-t">
      <button
        type="button"
        onClick={() => onShow(id)}
        className="hover:bg-ink/5 block w-full px-2 py-2 text-start text-sm -outline-offset-2"
      >
        <span className="text-muted flex flex-wrap items-center gap-x-2 text-xs/5">
          {clause && <bdi className="text-ink max-w-40 truncate font-semibold">{clause}</bdi>}{" "}
          <span className="min-w-0 truncate">
            <bdi>{author}</bdi> {verbOf(replacement)}
            {replies.length > 0 && ` · ${replies.length} ${replies.length === 1 ? "reply" : "replies"}`}
          </span>{" "}
          {isNew && <Badge tone="caution">New</Badge>} {outcome && <Badge tone={outcome.tone}>{outcome.words}</Badge>}
        </span>{" "}
        <span dir={directionOf(quote)} className="text-muted block truncate text-xs/5">
          <VisibleText text={words} />
        </span>{" "}
        <span dir={directionOf(gist)} className="line-clamp-2 wrap-anywhere">
          <VisibleText text={gist} />
        </span>
      </button>
    </li>
  );
});
