import { setImmediate } from "node:timers/promises";
import { reviseRoom } from "../room/changes/change-room";
import type { RoomDraft } from "../room/changes/room-draft";
import { DEADLINE_NEAR } from "../room/deadline";
import type { RoomWriting } from "../room/services";

const BATCH_SIZE = 100;

/** `reviseRoom` has already closed the room if its deadline has passed. Otherwise it is time to warn the seats. */
function checkDeadline(draft: RoomDraft): void {
  const { deadline, deadlineCheckAt, closedAt } = draft.room;
  // Another instance may have been here first.
  if (!deadlineCheckAt || deadlineCheckAt > draft.now) return;
  draft.update({ deadlineCheckAt: closedAt ? null : deadline });
  if (!closedAt) draft.emit(DEADLINE_NEAR);
}

/** Warns of the deadlines that are near, and closes the rooms that are past theirs. Returns when the next is due. */
export async function sweepDeadlines(services: RoomWriting): Promise<number> {
  const { room: rooms } = services.db.prisma;
  const due = await rooms.findMany({
    where: { deadlineCheckAt: { lte: new Date() } },
    select: { id: true },
    orderBy: { deadlineCheckAt: "asc" },
    take: BATCH_SIZE,
  });
  for (const { id } of due) {
    if (services.hub.closed) break;
    await reviseRoom(services, id, checkDeadline);
    // The embedded database blocks the event loop, so requests get a turn between rooms.
    await setImmediate();
  }
  const next = await rooms.findFirst({
    where: { deadlineCheckAt: { not: null } },
    select: { deadlineCheckAt: true },
    orderBy: { deadlineCheckAt: "asc" },
  });
  return next?.deadlineCheckAt?.getTime() ?? Infinity;
}
