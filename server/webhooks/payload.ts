import type { Database } from "../platform/database/database";
import type { WebhookDelivery, WebhookEndpoint } from "../platform/database/generated/client";
import type { Keyring } from "../platform/secrets/keyring";
import { masked } from "../room/access/watch-mask";
import { withFilesAt } from "../room/log/attachments";
import { toLine, UNSHOWN_COLUMNS, type Line } from "../room/log/line";
import { threadMessageOf } from "../room/log/thread-message";
import type { RoomState } from "../room/room-state";
import type { Uses } from "../room/services";
import { CHAT_CONTENT } from "./chat-requests";
import { wordsForEvent, wordsForMessage } from "./event-words";
import { isChatFormat } from "./formats";
import { noteOf, type Note } from "./note";
import { signedContent, type Content } from "./send";
import { targetOf } from "./target";

type Building = Uses<"db" | "keyring" | "config">;

/** A UUID that identifies a room without giving access to it, so that a receiver can log it. */
function aliasOf(keyring: Keyring, roomId: string): string {
  const hex = Buffer.from(keyring.hash(`webhook alias ${roomId}`), "base64url").toString("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

async function lineAt({ prisma }: Database, roomId: string, seq: number): Promise<Line> {
  return toLine(await prisma.line.findUniqueOrThrow({ where: { roomId_seq: { roomId, seq } }, omit: UNSHOWN_COLUMNS }));
}

async function payloadOf(
  { db, keyring, config }: Building,
  endpoint: WebhookEndpoint,
  { type, eventId, messageSeq: seq, data, createdAt }: WebhookDelivery,
): Promise<object> {
  const { roomId } = endpoint;
  const event = { protocol_version: 1, type, event_id: eventId };
  const happening = { created_at: createdAt.toISOString(), data };
  if (!roomId) return { ...event, ...happening };

  const origin = config.publicUrl ?? endpoint.origin;
  const room = { room_id: aliasOf(keyring, roomId), room_url: `${origin}/${roomId}` };
  const prompt = endpoint.prompt ?? undefined;
  if (seq === null) return { ...event, ...room, ...happening, prompt };

  const message = threadMessageOf(withFilesAt(origin, await lineAt(db, roomId, seq)));
  const { author, content, semantic_type } = message;
  const summary = `New message from ${author} in ${roomId}`;
  return { ...event, ...room, message, seq, author, content, semantic_type, summary, prompt };
}

/** A chat has many readers, so it gets the watch link and never an id that lets them post. */
async function noteAbout(
  { db, config }: Building,
  room: RoomState,
  { origin }: WebhookEndpoint,
  delivery: WebhookDelivery,
): Promise<Note> {
  const line = delivery.messageSeq === null ? null : await lineAt(db, room.id, delivery.messageSeq);
  const text = line ? wordsForMessage(masked(room, line)) : masked(room, wordsForEvent(delivery));
  const shownId = room.linksRevokedAt ? room.id : room.watchId;
  return noteOf(masked(room, room.name), text, `${config.publicUrl ?? origin}/${shownId}`);
}

/** The content is built for each attempt, so that a retry uses the endpoint's current prompt and format. */
export async function contentOf(
  services: Building,
  room: RoomState | null,
  endpoint: WebhookEndpoint,
  delivery: WebhookDelivery,
): Promise<Content> {
  const { format } = endpoint;
  if (room && isChatFormat(format)) return CHAT_CONTENT[format](await noteAbout(services, room, endpoint, delivery));
  const payload = await payloadOf(services, endpoint, delivery);
  return signedContent(targetOf(services.keyring, endpoint), delivery.eventId, payload);
}
