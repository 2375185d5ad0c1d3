import { closeIfDone, refuseIfClosed } from "../room/close-room";
import { refuseIfChurning } from "../room/quota";
import type { RoomDraft } from "../room/room-draft";

export function setPaused(draft: RoomDraft, paused: boolean): void {
  refuseIfClosed(draft.room);
  if (paused === (draft.room.pausedAt !== null)) return;
  if (paused) refuseIfChurning(draft.room);
  draft.update({ pausedAt: paused ? draft.now : null });
  if (paused) draft.record("paused", "The owner paused the room. Wait: posting will resume.");
  else draft.record("resumed", "The owner resumed the room.");
  closeIfDone(draft);
}
