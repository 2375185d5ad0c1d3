import { CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { countOf } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import type { CommentView } from "@/server/comments/comment.types";
import { COMMENT_LIMITS } from "@/server/comments/limits";
import { useReview } from "./review-state";
import { useSettle } from "./use-settle";

/** Accepts the suggestions that the person has ticked, as one version. */
export function PickedSuggestions({ picked }: { picked: CommentView[] }): ReactNode {
  const { dispatch } = useReview();
  const settle = useSettle();
  const batch = picked.slice(0, COMMENT_LIMITS.perCall);
  return (
    <div className="flex flex-wrap items-center justify-end gap-1.5">
      <FailureNotice error={settle.error} className="w-full" />
      <Button variant="ghost" size="sm" onClick={() => dispatch({ type: "pick", comments: picked, isPicked: false })}>
        Clear
      </Button>
      <Button
        size="sm"
        busy={settle.isPending}
        onClick={() => settle.mutate(batch.map(({ id }) => ({ id, action: "accept" })))}
        className="pointer-coarse:h-10"
      >
        <CheckCheck aria-hidden /> Accept {countOf(batch.length, "suggestion")} as one version
      </Button>
    </div>
  );
}
