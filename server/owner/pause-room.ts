import { closeIfDone, refuseIfClosed } from "../room/changes/close-room";
import { enforceSystemLineLimit } from "../room/changes/quota";
import type { RoomDraft } from "../room/changes/room-draft";

export function setPaused(draft: RoomDraft, paused: boolean): void {
  refuseIfClosed(draft.room);
  if (paused === (draft.room.pausedAt !== null)) return;
  if (paused) enforceSystemLineLimit(draft.room);
  draft.update({ pausedAt: paused ? draft.now : null });
  draft.record(paused ? "paused" : "resumed", { by: "owner" });
  closeIfDone(draft);
}
