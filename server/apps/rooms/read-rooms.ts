import { Refusal } from "../../platform/refusal";
import type { AsApp } from "../app-access";
import type { ListRoomsQuery, RoomQuery } from "../hosted-requests.types";
import type { DocumentView, HostedRoomView } from "../hosted.types";
import { findHostedRoom, hostedRoomViewOf, labelsOf, WITH_SIDES } from "./hosted-room";
import { waitFor } from "./wait-for";

export function readHostedRoom(
  context: AsApp,
  query: RoomQuery & { id: string },
  signal: AbortSignal | undefined,
): Promise<HostedRoomView> {
  return waitFor(context, {
    id: query.id,
    seconds: query.wait,
    signal,
    look: hostedRoomViewOf,
    isEnough: ({ status }) => status !== query.while || status === "closed",
  });
}

/** Newest first. */
export async function listHostedRooms(
  { services, app }: AsApp,
  { metadata = {}, status, before, limit }: ListRoomsQuery,
): Promise<{ rooms: HostedRoomView[] }> {
  const { prisma } = services.db;
  const labels = labelsOf(metadata);
  const rooms = await prisma.hostedRoom.findMany({
    where: {
      appId: app.id,
      status,
      labels: labels.length > 0 ? { hasEvery: labels } : undefined,
      serial: before === undefined ? undefined : { lt: (await findHostedRoom(prisma, app, before)).serial },
    },
    orderBy: { serial: "desc" },
    take: limit,
    include: WITH_SIDES,
  });
  return { rooms: rooms.map(hostedRoomViewOf) };
}

export async function readDocument(
  { services, app }: AsApp,
  { id, version }: { id: string; version: number },
): Promise<DocumentView> {
  const { prisma } = services.db;
  const { roomId, documentVersion } = await findHostedRoom(prisma, app, id);
  const found = await prisma.documentVersion.findUnique({ where: { roomId_version: { roomId, version } } });
  if (!found) {
    throw new Refusal("version_not_found", `The document has no version ${version}.`, {
      currentVersion: documentVersion,
    });
  }
  return { version, from: found.authorRef, text: found.text, created_at: found.createdAt.toISOString() };
}
