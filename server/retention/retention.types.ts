import { z } from "zod";
import { wholeNumber } from "../platform/validation";
import { cursor } from "../room/log/message.inputs";
import { idempotencyKey, roomRef } from "../room/room.inputs";
import type { RoomFacts } from "../room/room.types";

/** RFC 3339 allows a space and lower case. A time with no zone is ambiguous, so it is refused. */
export const instant = z
  .string()
  .overwrite((time) =>
    time
      .trim()
      .toUpperCase()
      .replace(" ", "T")
      .replace(/([+-]\d\d)(\d\d)$/, "$1:$2"),
  )
  .pipe(z.iso.datetime({ offset: true, error: "must be a time with its zone, such as 2030-01-31T09:00:00Z" }))
  // PostgreSQL has no year 0.
  .refine((time) => new Date(time).getUTCFullYear() > 0, "must be in the year 1 or later");

/** An organization's inactivity window. Null keeps a room for good. */
export const windowDays = wholeNumber(1, 365).nullable();

export const newExpiry = z
  .union([instant, z.literal("maximum")], { error: "must be a time with its zone, such as 2030-01-31T09:00:00Z" })
  .describe("A time, or `maximum` for the latest that is allowed.");

export const extendInput = roomRef.extend({ clientRetryId: idempotencyKey, expiresAt: newExpiry });
export type ExtendInput = z.infer<typeof extendInput>;

export const historyInput = roomRef.extend({
  after: cursor.default(0),
  through: cursor.optional(),
  limit: wholeNumber(1, 500).default(100),
});
export type HistoryInput = z.infer<typeof historyInput>;

/** What the record keeps of a change to retention. Anyone who reads the room may read it. */
export const retentionChange = z.object({
  oldExpiresAt: z.string(),
  newExpiresAt: z.string(),
  windowMs: z.int(),
  latestSeq: z.int(),
  publishedRevision: z.int(),
});

export interface RetentionEvent extends z.infer<typeof retentionChange> {
  eventId: string;
  cursor: number;
  /** `retention.extended`, `retention.window_set`, `retention.enabled` or `retention.disabled`. */
  operation: string;
  createdAt: string;
}

export interface RetentionBounds {
  minimumExpiresAt: string;
  maximumExpiresAt: string;
  serverNow: string;
}

export interface Extension {
  event: RetentionEvent;
  /** The bounds right after the extension, on a replay too. */
  bounds: RetentionBounds;
  replayed: boolean;
  /** The room as it is now. */
  room: RoomFacts;
}
