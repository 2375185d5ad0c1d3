import { recordAudit } from "../accounts/organizations/audit";
import { visitorOf } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import type { Change } from "../room/changes/change-room";
import { recordEvent, type RoomEvent } from "../room/log/room-events";
import { expires } from "../room/room-state";
import type { Context } from "../room/trpc";
import { retentionChange, type HistoryInput, type RetentionEvent } from "./retention.types";

/** Extra space, so that even a full room's retention can be changed. */
const SPARE_BYTES = 1024 * 1024;

export function retentionEventOf({ id, cursor, operation, createdAt, data }: RoomEvent): RetentionEvent {
  return { eventId: id, cursor, operation, createdAt: createdAt.toISOString(), ...retentionChange.parse(data) };
}

/** Records how the draft has changed the room's retention, in the room and in its organization's audit log. */
export async function recordRetention(
  { tx, draft, access }: Change<"manage">,
  operation: `retention.${string}`,
  retryKey?: string,
): Promise<RetentionEvent> {
  const { base, room } = draft;
  const data = {
    oldExpiresAt: base.expiresAt.toISOString(),
    newExpiresAt: room.expiresAt.toISOString(),
    windowMs: room.ttlSeconds * 1000,
    latestSeq: room.latestSeq,
    publishedRevision: room.publishedRevision,
  };
  if (room.organizationId && access.member) {
    const detail = expires(room)
      ? `${room.ttlSeconds / 86_400}-day window, until ${data.newExpiresAt}`
      : "kept for good";
    await recordAudit(tx, {
      organizationId: room.organizationId,
      actor: access.member,
      action: operation,
      detail,
      roomId: room.id,
    });
  }
  return retentionEventOf(await recordEvent(tx, draft, { operation, retryKey, data, spareBytes: SPARE_BYTES }));
}

/** Oldest first. */
export async function readRetentionHistory(context: Context, input: HistoryInput): Promise<RetentionEvent[]> {
  const { services } = context;
  const { room } = await openRoom(services, visitorOf(context, input), "read");
  const cursor = {
    gt: Math.min(input.after, room.eventCursor),
    lte: Math.min(input.through ?? Infinity, room.eventCursor),
  };
  const events = await services.db.prisma.roomEvent.findMany({
    where: { roomId: room.id, cursor, operation: { startsWith: "retention." } },
    orderBy: { cursor: "asc" },
    take: input.limit,
  });
  return events.map(retentionEventOf);
}
