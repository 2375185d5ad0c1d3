import { OPERATOR, recordAudit } from "../accounts/organizations/audit";
import { eraseCopies } from "../copies/erase-copies";
import { Refusal } from "../platform/refusal";
import { eraseRoom } from "../retention/erase-room";
import { roomNotFound } from "../room/access/access";
import { reviseRoom } from "../room/changes/change-room";
import { roomIdIn } from "../room/room-address";
import type { RoomWriting, Uses } from "../room/services";

/** Takes a room's id, its watch id, or a URL with either. If only copies remain, it needs the room's id. */
export async function findRoomId({ db, rooms }: Uses<"db" | "rooms">, reference: string): Promise<string> {
  const anyId = roomIdIn(reference);
  if (!anyId) throw new Refusal("invalid_request", "That is neither a room's id nor one of its URLs.");
  const room = await rooms.current(anyId);
  if (room) return room.id;
  if ((await db.prisma.copy.count({ where: { roomId: anyId } })) === 0) throw roomNotFound();
  return anyId;
}

/** Returns the room's id. */
export async function unlistRoom(services: RoomWriting, reference: string): Promise<string> {
  const roomId = await findRoomId(services, reference);
  const done = await reviseRoom(services, roomId, async (draft, tx) => {
    const { lobbyAt, organizationId } = draft.room;
    if (!lobbyAt) return;
    draft.update({ lobbyAt: null });
    if (organizationId) await recordAudit(tx, { organizationId, actor: OPERATOR, action: "room.unlisted", roomId });
  });
  if (!done) throw roomNotFound();
  return roomId;
}

/** Erases a room and its parties' copies, or only the copies if the room is already gone. Returns the room's id. */
export async function removeRoom(services: RoomWriting, reference: string): Promise<string> {
  const roomId = await findRoomId(services, reference);
  const wasErased =
    (await eraseRoom(services, roomId, { reason: "deleted", actor: OPERATOR, withCopies: true })) ??
    (await services.db.prisma.$transaction((tx) => eraseCopies(tx, roomId)));
  if (!wasErased) throw roomNotFound();
  return roomId;
}
