import type { Transaction } from "../platform/database/database";
import type { Participant, RoomState } from "../room/room-state";

// The server stores which version a seat last saw, so that all of its person's devices show the same changes.

/** Records that the seat's person has read a version. The room does not change, so no other party can tell. */
export async function markKnown(db: Transaction, { id, roomId }: Participant, version: number): Promise<void> {
  const where = { roomId, version, NOT: { knownToIds: { has: id } } };
  await db.documentVersion.updateMany({ where, data: { knownToIds: { push: id } } });
}

/**
 * Returns the last version before the newest that the seat wrote, approved or looked at, or 0. Versions that the person
 * saw are preferred, because what their agent did later is new to them. What was done with a reissued token is ignored,
 * because the room's owner may have used it.
 */
export async function knownVersionOf(db: Transaction, room: RoomState, seat: Participant): Promise<number> {
  if (room.documentVersion < 2) return 0;
  const byAgent = seat.tokenIsReissued
    ? []
    : [{ authorId: seat.id }, { approvals: { some: { participantId: seat.id } } }];
  const known = await db.documentVersion.findMany({
    where: {
      roomId: room.id,
      version: { lt: room.documentVersion },
      OR: [{ knownToIds: { has: seat.id } }, ...byAgent],
    },
    orderBy: { version: "desc" },
    select: { version: true, knownToIds: true },
  });
  return (known.find(({ knownToIds }) => knownToIds.includes(seat.id)) ?? known[0])?.version ?? 0;
}
