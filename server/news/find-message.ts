import { z } from "zod";
import { Refusal } from "../platform/refusal";
import { visitorOf, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { toLine, UNSHOWN_COLUMNS, type Line } from "../room/log/line";
import { factsOf } from "../room/room-view";
import type { RoomFacts } from "../room/room.types";
import type { Context } from "../room/trpc";
import { linesAsShown } from "./gather-news";

/** One line of a room, by its id or its sequence. */
export async function findMessage(
  context: Context,
  { messageId, ...ref }: RoomRef & { messageId: string },
): Promise<{ room: RoomFacts; line: Line }> {
  const { services } = context;
  const access = await openRoom(services, visitorOf(context, ref), "read");
  const byId = z.guid().safeParse(messageId).success ? { id: messageId } : null;
  const key = /^[1-9]\d{0,8}$/.test(messageId) ? { seq: Number(messageId) } : byId;
  const row =
    key &&
    (await services.db.prisma.line.findFirst({ where: { roomId: access.room.id, ...key }, omit: UNSHOWN_COLUMNS }));
  if (!row) throw new Refusal("message_not_found", "This room has no such message.");
  const [line] = await linesAsShown(context, access, [toLine(row)]);
  return { room: factsOf(access), line: line as Line };
}
