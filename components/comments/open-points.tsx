import { useState, type ReactNode } from "react";
import { countOf } from "@/components/room/room-wording";
import { useScreen } from "@/components/screen/room-screen";
import { Choice } from "@/components/ui/choice";
import { CommentRow } from "./comment-row";
import { CommentsFailure } from "./comments-failure";
import { inReadingOrder, isOpen, useComments } from "./use-comments";
import { useWantedComment } from "./wanted-comment";

interface PointsSeen {
  comments: ReturnType<typeof useComments>;
  /** The sequence up to which the person has confirmed the comments. An approval sends it. */
  commentsSeen: number;
  /** Whether the person has confirmed every comment that is open. */
  areAllSeen: boolean;
  confirm: (commentsSeen: number) => void;
}

export function usePointsSeen(): PointsSeen {
  const { room, commentCounts } = useScreen();
  const comments = useComments(room.documentVersion ?? 0);
  const [commentsSeen, confirm] = useState(0);
  const areAllSeen =
    !commentCounts?.open ||
    (comments.data?.comments.every((each) => !isOpen(each) || each.seq <= commentsSeen) ?? false);
  return { comments, commentsSeen, areAllSeen, confirm };
}

/** The comments that are still open, beside Approve. They block nothing once the person has confirmed seeing them. */
export function OpenPoints({ comments, commentsSeen, areAllSeen, confirm }: PointsSeen): ReactNode {
  const [, showComment] = useWantedComment();
  const { data: list } = comments;
  if (!list) return <CommentsFailure comments={comments} />;
  const isNew = ({ seq }: { seq: number }): boolean => commentsSeen > 0 && seq > commentsSeen;
  const open = inReadingOrder(list.comments.filter(isOpen));
  if (open.length === 0) return null;
  const arrived = open.filter(isNew);
  return (
    <div role="group" aria-label="Open points" className="border-caution/50 mb-1 overflow-clip rounded-lg border">
      <div aria-live="polite" className="bg-caution-wash text-caution px-3 py-2 text-sm">
        <h3 className="font-semibold">
          {countOf(open.length, "open point")}
          {arrived.length > 0 && `, ${arrived.length} new since you confirmed`}
        </h3>
        <p className="text-xs/5">You approve the text as it stands. No comment or suggestion is part of it.</p>
      </div>
      <ul className="max-h-72 overflow-y-auto px-1">
        {[...arrived, ...open.filter((each) => !isNew(each))].map((comment) => (
          <CommentRow key={comment.id} comment={comment} isNew={isNew(comment)} onShow={showComment} />
        ))}
      </ul>
      <div className="border-t px-3 py-3">
        <Choice
          type="checkbox"
          label={open.length === 1 ? "I have seen this open point" : "I have seen these open points"}
          checked={areAllSeen}
          onChange={() => confirm(areAllSeen ? 0 : list.latestSeq)}
        />
      </div>
    </div>
  );
}
