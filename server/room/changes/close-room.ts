import { Refusal } from "../../platform/refusal";
import { isOverdue } from "../deadline";
import { CLOSINGS } from "../log/line-events";
import { tallyOf } from "../participants/tally";
import { presentIn, type RoomState } from "../room-state";
import type { RoomDraft } from "./room-draft";

const PAUSE_RETRY_SECONDS = 15;

export function closeRoom(
  draft: RoomDraft,
  closedReason: keyof typeof CLOSINGS,
  agreement: string | null = null,
): void {
  draft.update({ closedAt: draft.now, closedReason, agreement, pausedAt: null });
  draft.record("closed", { reason: closedReason });
}

/** Closes a seated room if its vote has carried, or if it is empty and nobody can join. A paused room stays open. */
export function closeIfDone(draft: RoomDraft): void {
  if (draft.room.pausedAt) return;
  const { unanimous, summaries } = tallyOf(draft.room);
  if (unanimous) closeRoom(draft, "vote", summaries.findLast(({ standing }) => standing)?.summary);
  else if (draft.room.sealedAt && presentIn(draft.room).length === 0) closeRoom(draft, "everyone_left");
}

/** Closes a room whose deadline has passed, even during a pause. Returns whether it did. */
export function closeIfOverdue(draft: RoomDraft): boolean {
  const { deadline, lastActivityAt } = draft.room;
  if (!isOverdue(draft.room, +draft.now)) return false;
  closeRoom(draft, "deadline");
  // The room took nothing after its deadline, so that is when it closed, however late this runs.
  draft.update({ closedAt: new Date(Math.max(Number(deadline), +lastActivityAt)) });
  return true;
}

export function refuseIfClosed({ closedAt, closedReason }: RoomState): void {
  if (closedAt) throw new Refusal("room_closed", `This room is closed: ${CLOSINGS[closedReason ?? "owner"]}.`);
}

export function refuseIfPaused({ pausedAt }: RoomState): void {
  if (!pausedAt) return;
  const message = `The owner has paused this room. Try again in ${PAUSE_RETRY_SECONDS} s.`;
  throw new Refusal("room_paused", message, { retryAfterSeconds: PAUSE_RETRY_SECONDS });
}
