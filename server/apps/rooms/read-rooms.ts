import { linesSeenBy, type SeenLine } from "../../agents/corner";
import { readSnapshot } from "../../platform/database/database";
import { SYSTEM_NAME } from "../../platform/names";
import { serverAsVisitor } from "../../room/access/access";
import { waitForChange, type Following } from "../../room/live/follow-room";
import { accessAppAgain, type AsApp } from "../app-access";
import type { ListRoomsQuery, MessagesQuery, RoomQuery } from "../hosted-requests.types";
import type { HostedMessage, HostedMessagePage, HostedRoomView } from "../hosted.types";
import {
  findHostedRoom,
  findSide,
  hostedRoomViewOf,
  hostedRoomViews,
  labelsOf,
  speaksInPerson,
  type AppRoom,
} from "./hosted-room";

type Wait = Pick<Following, "signal"> & { id: string; wait: number };

/** Calls `look` now and after each change, until it has seen enough or the wait ends. Access is rechecked each time. */
async function waitUntilEnough<Seen>(
  context: AsApp,
  { id, wait, signal }: Wait,
  look: () => Promise<[seen: Seen, isEnough: boolean]>,
): Promise<Seen> {
  let [seen, isEnough] = await look();
  if (isEnough || wait === 0) return seen;
  const roomId = id.toLowerCase();
  // Passing the account makes a change of its role end the wait.
  const visitor = { ...serverAsVisitor(roomId), account: context.account };
  await waitForChange(context.services, { visitor, roomId, seconds: wait, signal }, async () => {
    await accessAppAgain(context, "rooms:read");
    [seen, isEnough] = await look();
    return isEnough;
  });
  return seen;
}

export function readHostedRoom(
  context: AsApp,
  query: RoomQuery & { id: string },
  signal?: AbortSignal,
): Promise<HostedRoomView> {
  return waitUntilEnough(context, { ...query, signal }, async () => {
    const view = await readSnapshot(context.services.db, (tx) => hostedRoomViewOf(tx, context.app, query.id));
    return [view, view.status !== query.while || view.status === "closed"];
  });
}

export function hostedMessageOf(
  room: AppRoom,
  { id, channel, role, seatId, text, createdAt }: SeenLine,
): HostedMessage {
  const side = role === "system" ? undefined : room.sides.find((each) => each.id === seatId);
  const isInPerson = channel === "talks" && side && speaksInPerson(side, createdAt);
  return {
    id,
    channel,
    from: side?.ref ?? SYSTEM_NAME,
    role: role === "person" || isInPerson ? "side" : role,
    text,
    created_at: createdAt.toISOString(),
  };
}

/** Waits for new messages, unless the room has ended. */
export function readMessages(
  context: AsApp,
  query: MessagesQuery & { id: string },
  signal?: AbortSignal,
): Promise<HostedMessagePage> {
  const { prisma } = context.services.db;
  const { side, after, limit } = query;
  const range = { after: after === undefined ? undefined : new Date(after), limit: limit + 1, from: "start" } as const;
  return waitUntilEnough(context, { ...query, signal }, async () => {
    const room = await findHostedRoom(prisma, context.app, query.id);
    const seatId = side === undefined ? null : findSide(room, side).id;
    const lines = await linesSeenBy(prisma, { roomId: room.roomId, seatId }, range);
    const messages = lines.slice(0, limit).map((line) => hostedMessageOf(room, line));
    return [
      { messages, has_more: lines.length > limit },
      lines.length > 0 || ["agreed", "closed"].includes(room.status),
    ];
  });
}

export function listHostedRooms(
  { services, app }: AsApp,
  { metadata = {}, status, before, limit }: ListRoomsQuery,
): Promise<{ rooms: HostedRoomView[] }> {
  const labels = labelsOf(metadata);
  return readSnapshot(services.db, async (tx) => {
    const serial = before === undefined ? undefined : { lt: (await findHostedRoom(tx, app, before)).serial };
    const where = { status, serial, labels: labels.length > 0 ? { hasEvery: labels } : undefined };
    return { rooms: await hostedRoomViews(tx, app, where, limit) };
  });
}
