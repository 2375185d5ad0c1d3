import type { Transaction } from "../platform/database/database";
import type { Participant, RoomState } from "../room/room-state";

// Which version a seat knows, so that every device shows what has changed since the same one.

/** Notes that the seat's person has read a version. Nobody else can tell, since the room itself does not change. */
export async function markKnown(db: Transaction, { id, roomId }: Participant, version: number): Promise<void> {
  const where = { roomId, version, NOT: { knownToIds: { has: id } } };
  await db.documentVersion.updateMany({ where, data: { knownToIds: { push: id } } });
}

/**
 * The last version before the newest that the seat wrote, approved or looked at, or 0. The person's own come first:
 * what their agent did after that is a change to them too. A reissued token may be the owner's, so that never counts.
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
