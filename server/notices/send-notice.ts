import type { WebhookEndpoint } from "../platform/database/generated/client";
import { seatUrlOf } from "../room/access/seat-keys";
import { hasExpired, loadRoomState, seatWithId } from "../room/room-state";
import type { Uses } from "../room/services";
import { CHAT_CONTENT } from "../webhooks/chat-requests";
import type { NoticeSender } from "../webhooks/deliver-next";
import { isChatFormat } from "../webhooks/formats";
import { noteOf, type Note } from "../webhooks/note";
import { send } from "../webhooks/send";
import { NOTICES } from "./kinds";
import { mailCode, mailNote } from "./mail/letters";
import { wordsForNotice } from "./notice-words";
import { pushNote } from "./push";

type Sending = Uses<"config" | "db" | "keyring" | "log" | "outbound">;

async function noteFor(
  { config, db, keyring }: Sending,
  endpoint: WebhookEndpoint,
  type: string,
): Promise<Note | null> {
  const channel = { channels: { some: { id: endpoint.id } } };
  // The seat is read through the channel, so that a channel that has just been ended is never sent the seat's new key.
  const holder = await db.prisma.participant.findFirst({ where: channel });
  const room = holder && (await loadRoomState(db.prisma, holder.roomId));
  if (!room || hasExpired(room)) return null;
  const text = await wordsForNotice(db.prisma, room, seatWithId(room, holder.id), type);
  const origin = config.publicUrl ?? endpoint.origin;
  // Others may read a chat. Its link opens the seat only in a browser that holds the key already.
  const link = isChatFormat(endpoint.format)
    ? `${origin}/notices/seat/${holder.id}`
    : seatUrlOf(keyring, origin, holder);
  return text === null ? null : noteOf(room.name, text, link);
}

/** Sends the deliveries that the webhooks' job finds queued for seats' channels. */
export function noticeSender(services: Sending): NoticeSender {
  return async (endpoint, { type, eventId }) => {
    if (type === NOTICES.code) return mailCode(services, endpoint, eventId);
    const note = await noteFor(services, endpoint, type);
    if (!note) return null;
    const { format } = endpoint;
    if (format === "email") return mailNote(services, endpoint, eventId, note);
    if (!isChatFormat(format)) return pushNote(services, endpoint, note);
    return send(services, endpoint, CHAT_CONTENT[format](note));
  };
}
