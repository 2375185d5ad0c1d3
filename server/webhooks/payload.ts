import type { WebhookDelivery, WebhookEndpoint } from "../platform/database/generated/client";
import type { Keyring } from "../platform/secrets/keyring";
import { toLine, UNSHOWN_COLUMNS } from "../room/line";
import type { Uses } from "../room/services";
import { threadMessageOf } from "../room/thread-message";

/** A UUID that tells rooms apart and opens none, so that a receiver can log it. */
function aliasOf(keyring: Keyring, roomId: string): string {
  const hex = Buffer.from(keyring.hash(`webhook alias ${roomId}`), "base64url").toString("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

/** Built for each attempt, so that a retry carries the endpoint's present prompt. */
export async function payloadOf(
  { db, keyring, config }: Uses<"db" | "keyring" | "config">,
  endpoint: WebhookEndpoint,
  { type, eventId, messageSeq: seq, data, createdAt }: WebhookDelivery,
): Promise<object> {
  const { roomId } = endpoint;
  const event = { protocol_version: 1, type, event_id: eventId };
  const happening = { created_at: createdAt.toISOString(), data };
  if (!roomId) return { ...event, ...happening };

  const room = { room_id: aliasOf(keyring, roomId), room_url: `${config.publicUrl ?? endpoint.origin}/${roomId}` };
  const prompt = endpoint.prompt ?? undefined;
  if (seq === null) return { ...event, ...room, ...happening, prompt };

  const line = await db.prisma.line.findUniqueOrThrow({
    where: { roomId_seq: { roomId, seq } },
    omit: UNSHOWN_COLUMNS,
  });
  const message = threadMessageOf(toLine(line));
  const { author, content, semantic_type } = message;
  const summary = `New message from ${author} in ${roomId}`;
  return { ...event, ...room, message, seq, author, content, semantic_type, summary, prompt };
}
