import { linesSeenBy, type SeenLine } from "../../agents/corner";
import { requireVersion } from "../../documents/versions";
import type { Database, Transaction } from "../../platform/database/database";
import { SYSTEM_NAME } from "../../platform/names";
import { vouchedVisitor } from "../../room/access";
import { followRoom } from "../../room/follow-room";
import { accessAppAgain, type AsApp } from "../app-access";
import type { ListRoomsQuery, MessagesQuery, RoomQuery } from "../hosted-requests.types";
import type { DocumentView, HostedMessage, HostedMessagePage, HostedRoomView } from "../hosted.types";
import {
  findHostedRoom,
  findSide,
  hostedRoomViewOf,
  hostedRoomViews,
  labelsOf,
  refOf,
  type AppRoom,
} from "./hosted-room";

function atOneMoment<Result>({ prisma }: Database, read: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return prisma.$transaction(read, { isolationLevel: "RepeatableRead" });
}

/** Looks at a room now, and after each change until it has seen enough. The app's access is decided at each look. */
async function lookUntilEnough<Seen>(
  context: AsApp,
  { id, wait, signal }: { id: string; wait: number; signal: AbortSignal | undefined },
  look: () => Promise<[seen: Seen, isEnough: boolean]>,
): Promise<Seen> {
  let [seen, isEnough] = await look();
  if (isEnough || wait === 0) return seen;
  const [roomId, until] = [id.toLowerCase(), Date.now() + wait * 1000];
  const changes = followRoom(context.services, {
    visitor: vouchedVisitor(roomId),
    roomId,
    after: Infinity,
    until,
    signal,
  });
  for await (const _change of changes) {
    await accessAppAgain(context);
    [seen, isEnough] = await look();
    if (isEnough) break;
  }
  return seen;
}

export function readHostedRoom(
  context: AsApp,
  query: RoomQuery & { id: string },
  signal?: AbortSignal,
): Promise<HostedRoomView> {
  return lookUntilEnough(context, { ...query, signal }, async () => {
    const view = await atOneMoment(context.services.db, (tx) => hostedRoomViewOf(tx, context.app, query.id));
    return [view, view.status !== query.while || view.status === "closed"];
  });
}

export function hostedMessageOf(
  room: AppRoom,
  { id, channel, role, seatId, text, createdAt }: SeenLine,
): HostedMessage {
  const from = (role !== "system" && refOf(room, seatId)) || SYSTEM_NAME;
  return { id, channel, from, role: role === "person" ? "side" : role, text, created_at: createdAt.toISOString() };
}

/** A room that has ended never makes anyone wait. */
export function readMessages(
  context: AsApp,
  query: MessagesQuery & { id: string },
  signal?: AbortSignal,
): Promise<HostedMessagePage> {
  const { prisma } = context.services.db;
  const { side, after, limit } = query;
  const range = { after: after === undefined ? undefined : new Date(after), limit: limit + 1, from: "start" } as const;
  return lookUntilEnough(context, { ...query, signal }, async () => {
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
  return atOneMoment(services.db, async (tx) => {
    const serial = before === undefined ? undefined : { lt: (await findHostedRoom(tx, app, before)).serial };
    const where = { appId: app.id, status, serial, labels: labels.length > 0 ? { hasEvery: labels } : undefined };
    return { rooms: await hostedRoomViews(tx, where, limit) };
  });
}

export async function readDocument(
  { services, app }: AsApp,
  { id, version }: { id: string; version: number },
): Promise<DocumentView> {
  const { prisma } = services.db;
  const hosted = await findHostedRoom(prisma, app, id);
  const room = await prisma.room.findUniqueOrThrow({ where: { id: hosted.roomId } });
  const { authorId, text, createdAt } = await requireVersion(prisma, room, version);
  return { version, from: refOf(hosted, authorId) ?? "", text, created_at: createdAt.toISOString() };
}
