import { Split, X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { VisibleText } from "@/components/markdown/visible-text";
import { speakerStyle } from "@/components/room/speaker-style";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { RelativeTime } from "@/components/ui/time";
import type { CommentView } from "@/server/comments/comment.types";
import { directionOf } from "@/server/platform/markdown/direction";
import { CommentActions } from "./comment-actions";
import { outcomeOf, verbOf } from "./comment-wording";
import { Quotation } from "./quotation";
import { useReview } from "./review-state";
import { isOpen } from "./use-comments";

const ReplyForm = onDemand(async () => (await import("./comment-forms")).ReplyForm);

type Said = CommentView["replies"][number];

function Byline({
  said: { author, hosted, createdAt },
  verb,
  className,
}: {
  said: Said;
  verb: string;
  className?: string;
}): ReactNode {
  return (
    <div className="text-muted flex min-w-0 grow flex-wrap items-baseline justify-between gap-x-2 text-xs/5">
      <span className="min-w-0 overflow-clip wrap-anywhere">
        <bdi translate="no" className={cn("text-ink text-[0.8125rem] font-semibold", className)}>
          {author}
        </bdi>{" "}
        {hosted && "(hosted agent) "}
        {verb}
      </span>{" "}
      <RelativeTime value={createdAt} />
    </div>
  );
}

/** Plain text, so that nothing in it can look like a clause or like another speaker's line. */
function Words({ text }: { text: string }): ReactNode {
  return (
    <div dir={directionOf(text)} className="overflow-clip wrap-anywhere whitespace-pre-wrap empty:hidden">
      <VisibleText text={text} />
    </div>
  );
}

interface CommentCardProps {
  comment: CommentView;
  color: string | undefined;
  /** Its position among the suggestions for the same words, from 1. */
  alternative: number;
  isActive: boolean;
  isPicked: boolean | undefined;
  isReplying: boolean;
}

/** A comment with its replies. It has a frame, a typeface and an author of its own, also where it stands inside the text. */
export const CommentCard = memo(function CommentCard(props: CommentCardProps): ReactNode {
  const { comment, color, alternative, isActive, isPicked, isReplying } = props;
  const { id, author, clause, quote, replacement, text, replies, alternatives, closedBy } = comment;
  const { mayComment, dispatch } = useReview();
  const outcome = outcomeOf(comment);
  return (
    <article
      aria-label={`${replacement === null ? "Comment" : "Suggestion"} by ${author}${clause ? ` on ${clause}` : ""}`}
      aria-current={isActive || undefined}
      data-comment={id}
      dir="ltr"
      translate="yes"
      tabIndex={-1}
      onClick={() => dispatch({ type: "activate", id })}
      style={color ? speakerStyle(color) : undefined}
      // Its words can be selected only from within, so a copy of several clauses never holds them.
      className={cn(
        "voiced bg-sheet text-ink border-edge/50 flex scroll-mt-16 scroll-mb-24 flex-col gap-2 rounded-lg border border-s-3 border-s-(--voice) px-3 py-2.5 text-start font-sans text-sm font-normal whitespace-normal not-italic outline-none select-none focus-within:select-text",
        isActive ? "shadow-lifted ring-caution/60 ring-1" : "shadow-sheet",
      )}
    >
      <div className="flex items-start gap-1">
        <Byline said={comment} verb={verbOf(replacement)} className="text-(--voice)" />
        {!isOpen(comment) && !isReplying && (
          <Button
            variant="ghost"
            size="icon"
            aria-label="Put this comment away"
            onClick={(event) => {
              event.stopPropagation();
              dispatch({ type: "activate", id: undefined });
            }}
            className="-me-1.5 -mt-0.5 size-6"
          >
            <X aria-hidden />
          </Button>
        )}
      </div>
      {isOpen(comment) && alternatives.length > 0 && (
        <div className="text-caution flex items-center gap-1.5 text-xs font-medium">
          <Split aria-hidden className="size-3.5" /> Alternative {alternative} of {alternatives.length + 1} for these
          words
        </div>
      )}
      <Quotation quote={quote} replacement={replacement} />
      <Words text={text} />
      {replies.map((reply) => (
        <div key={reply.seq} role="group" aria-label={`Reply by ${reply.author}`} className="border-t pt-1.5">
          <Byline said={reply} verb="replies" />
          <Words text={reply.text} />
        </div>
      ))}
      {outcome && (
        <div className="text-muted flex flex-wrap items-center gap-x-2 gap-y-1 text-xs">
          <Badge tone={outcome.tone}>{outcome.words}</Badge>{" "}
          {closedBy ? (
            <span className="min-w-0 overflow-clip wrap-anywhere">
              by <bdi>{closedBy}</bdi>
            </span>
          ) : (
            `These words of version ${comment.version} have changed.`
          )}
        </div>
      )}
      {mayComment && <CommentActions {...{ comment, isPicked, isReplying }} />}
      {isReplying && <ReplyForm id={id} />}
    </article>
  );
});
