import type { Account } from "../accounts/authenticate";
import { plainAccess } from "../room/access/access";
import { seatUrlOf } from "../room/access/seat-keys";
import { findLiveRooms } from "../room/list-rooms";
import { roomViewOf } from "../room/room-view";
import type { Context } from "../room/trpc";
import type { MySeat } from "./seat.types";

const SHOWN_SEATS = 100;

/** The seats that an account holds, newest first. */
export async function listMySeats({ services, origin }: Context, { userId }: Account): Promise<MySeat[]> {
  const { db, keyring, presence } = services;
  const seats = await db.prisma.participant.findMany({
    where: { holderId: userId, encryptedSeatKey: { not: null } },
    orderBy: { joinedAt: "desc" },
    take: SHOWN_SEATS,
  });
  const roomIds = { in: seats.map(({ roomId }) => roomId) };
  const rooms = await findLiveRooms(db, { where: { id: roomIds } });
  const asked = await db.prisma.cornerLine.findMany({
    where: { roomId: roomIds, asks: { not: null } },
    select: { seatId: true },
  });
  return seats.flatMap((seat) => {
    const room = rooms.find(({ id }) => id === seat.roomId);
    if (!room || room.linksRevokedAt) return [];
    const isAsked = asked.some(({ seatId }) => seatId === seat.id);
    return {
      seatUrl: seatUrlOf(keyring, origin, seat),
      name: seat.name,
      room: roomViewOf(presence, plainAccess(room)),
      isAsked,
    };
  });
}
