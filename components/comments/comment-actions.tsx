import { Check, Reply, X } from "lucide-react";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { Button, type ButtonLook } from "@/components/ui/button";
import type { CommentAction } from "@/server/comments/comment.inputs";
import type { CommentView } from "@/server/comments/comment.types";
import { mayAccept, useReview } from "./review-state";
import { isOpen } from "./use-comments";
import { useSettle } from "./use-settle";

interface CommentActionsProps {
  comment: CommentView;
  /** Undefined where there is no other suggestion to accept with this one. */
  isPicked: boolean | undefined;
  isReplying: boolean;
}

/** What the seat can do with a comment. */
export function CommentActions({ comment, isPicked, isReplying }: CommentActionsProps): ReactNode {
  const scope = useReview();
  const { seatId, mayDecide, presentIds, dispatch } = scope;
  const { id, authorId, replacement } = comment;
  const settle = useSettle();
  const isOwn = authorId === seatId;
  const mayResolve = isOwn || (mayDecide && replacement === null && !presentIds.includes(authorId));
  const button = (action: CommentAction["action"], label: ReactNode, variant: ButtonLook["variant"]): ReactNode => (
    <Button
      size="sm"
      variant={variant}
      disabled={settle.isPending}
      onClick={({ currentTarget }) => {
        // The button is about to go, and the focus must not go with it.
        currentTarget.closest("article")?.focus({ preventScroll: true });
        settle.mutate([{ id, action }]);
      }}
      className="pointer-coarse:h-10"
    >
      {label}
    </Button>
  );

  return (
    <>
      <div className="flex flex-wrap items-center gap-1.5 empty:hidden">
        {mayAccept(scope, comment) &&
          button(
            "accept",
            <>
              <Check aria-hidden /> Accept
            </>,
            "primary",
          )}
        {isOpen(comment) &&
          mayDecide &&
          !isOwn &&
          replacement !== null &&
          button(
            "reject",
            <>
              <X aria-hidden /> Reject
            </>,
            "secondary",
          )}
        {isOpen(comment) && mayResolve && button("resolve", replacement === null ? "Resolve" : "Withdraw", "secondary")}
        {!isReplying && (
          <Button
            variant="ghost"
            size="sm"
            onClick={() => dispatch({ type: "reply", id, isReplying: true })}
            className="px-1.5 pointer-coarse:h-10"
          >
            <Reply aria-hidden /> Reply
          </Button>
        )}
      </div>
      {isPicked !== undefined && (
        <label className="text-muted -my-1 flex w-fit cursor-pointer items-center gap-2 py-1 text-xs">
          <input
            type="checkbox"
            checked={isPicked}
            onChange={() => dispatch({ type: "pick", comments: [comment], isPicked: !isPicked })}
            className="accent-accent size-4"
          />
          Accept with others
        </label>
      )}
      {isOpen(comment) && <FailureNotice error={settle.error} />}
    </>
  );
}
