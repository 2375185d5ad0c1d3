import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/changes/change-room";
import type { Participant, RoomState } from "../room/room-state";

/** Open comments never block an approval. But one that came after the approver last looked must not pass as seen. */
export async function refuseIfCommentsUnseen(
  { tx, draft }: Edit,
  seat: Participant,
  seenSeq?: number | null,
): Promise<void> {
  if (typeof seenSeq !== "number") return;
  const { id: roomId, openComments, latestSeq } = draft.room;
  const where = { roomId, status: "open", authorId: { not: seat.id }, seq: { gt: seenSeq } } as const;
  const count = openComments > 0 ? await tx.comment.count({ where }) : 0;
  if (count === 0) return;
  const message = `${count === 1 ? "A comment has" : `${count} comments have`} come since you last looked.`;
  throw new Refusal("unseen_comments", message, { field: "commentsSeen", latestSeq });
}

export function noticeOfOpenComments({ openComments, agreedVersion, documentVersion }: RoomState): string | undefined {
  if (openComments === 0) return undefined;
  const open = `${openComments === 1 ? "1 comment is" : `${openComments} comments are`} still open, and no part of the text.`;
  return agreedVersion === documentVersion ? open : `${open} Read them, and withdraw your approval if one matters.`;
}
