import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Tabs } from "@/components/ui/tabs";
import type { CommentView } from "@/server/comments/comment.types";
import { CommentRow } from "./comment-row";
import { mayAccept, useReview } from "./review-state";
import { isOpen } from "./use-comments";

const KINDS = {
  Open: (comment: CommentView) => isOpen(comment),
  Outdated: (comment: CommentView) => isOpen(comment) && comment.outdated,
  Settled: (comment: CommentView) => !isOpen(comment),
};
type Kind = keyof typeof KINDS;

interface CommentListProps {
  comments: CommentView[];
  onShow: (id: string) => void;
  onClose: () => void;
}

/** Every comment, also those that no longer stand in the margin. */
export function CommentList({ comments, onShow, onClose }: CommentListProps): ReactNode {
  const scope = useReview();
  const [kind, setKind] = useState<Kind>(comments.some(isOpen) ? "Open" : "Settled");
  const tabs = (Object.keys(KINDS) as Kind[]).map((value) => ({
    value,
    label: `${value} · ${comments.filter(KINDS[value]).length}`,
  }));
  const listed = comments.filter(KINDS[kind]);
  // Nobody but the person can choose between alternatives.
  const undisputed = listed.filter((comment) => mayAccept(scope, comment) && comment.alternatives.length === 0);

  function pickAll(): void {
    scope.dispatch({ type: "pick", comments: undisputed, isPicked: true });
    onClose();
  }

  return (
    <Tabs label="Which comments" tabs={tabs} value={kind} onChange={setKind} panelClassName="pt-2">
      {undisputed.length > 1 && (
        <Button variant="secondary" size="sm" onClick={pickAll} className="my-2">
          Choose {undisputed.length} suggestions to accept together
        </Button>
      )}
      {listed.length === 0 && <p className="text-muted py-3 text-sm">No comment is {kind.toLowerCase()}.</p>}
      <ul className="-mx-2">
        {listed.map((comment) => (
          <CommentRow key={comment.id} comment={comment} onShow={onShow} />
        ))}
      </ul>
    </Tabs>
  );
}
