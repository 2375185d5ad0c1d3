import { OPERATOR, recordAudit } from "../accounts/organizations/audit";
import { Refusal } from "../platform/refusal";
import { eraseRoom } from "../retention/erase-room";
import { roomNotFound } from "../room/access";
import { reviseRoom } from "../room/change-room";
import { roomIdIn } from "../room/room-address";
import type { RoomWriting, Uses } from "../room/services";

/** A report of abuse may give a room's id, its watch id, or a URL with either. */
export async function findRoomId({ rooms }: Uses<"rooms">, reference: string): Promise<string> {
  const anyId = roomIdIn(reference);
  if (!anyId) throw new Refusal("invalid_request", "That is neither a room's id nor one of its URLs.");
  const room = await rooms.current(anyId);
  if (!room) throw roomNotFound();
  return room.id;
}

/** Gives the room's id. */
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

/** Gives the room's id. */
export async function removeRoom(services: RoomWriting, reference: string): Promise<string> {
  const roomId = await findRoomId(services, reference);
  if (!(await eraseRoom(services, roomId, "deleted", () => true, OPERATOR))) throw roomNotFound();
  return roomId;
}
