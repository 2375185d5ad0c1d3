import { randomUUID } from "node:crypto";
import type { Transaction } from "../../platform/database/database";
import type { Prisma, RoomEvent } from "../../platform/database/generated/client";
import { refuseIfOverQuota } from "../changes/quota";
import type { RoomDraft } from "../changes/room-draft";

export type { RoomEvent };

const EVENT_OVERHEAD_BYTES = 128;

interface NewEvent {
  operation: string;
  retryKey?: string;
  data: Prisma.InputJsonObject;
  /** How far past the room's quota it may go. */
  spareBytes?: number;
}

/** Adds an event to the record beside the transcript, in the draft's own commit. */
export function recordEvent(
  tx: Transaction,
  draft: RoomDraft,
  { operation, retryKey, data, spareBytes = 0 }: NewEvent,
): Promise<RoomEvent> {
  const id = randomUUID();
  const { id: roomId, eventCursor, byteCount } = draft.room;
  const cursor = eventCursor + 1;
  const bytes = EVENT_OVERHEAD_BYTES + Buffer.byteLength(JSON.stringify(data));
  draft.update({ eventCursor: cursor, byteCount: byteCount + bytes });
  refuseIfOverQuota({ ...draft.room, byteCount: draft.room.byteCount - spareBytes });
  return tx.roomEvent.create({
    data: { roomId, cursor, id, operation, retryKey: retryKey ?? id, data, createdAt: draft.now },
  });
}

export function findEvent(tx: Transaction, roomId: string, retryKey: string): Promise<RoomEvent | null> {
  return tx.roomEvent.findUnique({ where: { roomId_retryKey: { roomId, retryKey } } });
}
