import { Refusal } from "../platform/refusal";
import { once, type RetryKey } from "../platform/retries";
import { visitorOf } from "../room/access/access";
import { findRoom } from "../room/access/open-room";
import { changeRoom } from "../room/changes/change-room";
import { findEvent, type RoomEvent } from "../room/log/room-events";
import { factsOf, retentionOf } from "../room/room-view";
import type { Retention } from "../room/room.types";
import type { Context } from "../room/trpc";
import { recordRetention, retentionEventOf } from "./retention-history";
import type { ExtendInput, Extension, RetentionBounds, RetentionEvent } from "./retention.types";

/** The new expiry may be anywhere from the current one to one inactivity window from now. */
export function boundsOf({ expiresAt, windowMs }: Omit<Retention, "enabled">, now: Date): RetentionBounds {
  return {
    minimumExpiresAt: expiresAt,
    maximumExpiresAt: new Date(Math.max(Date.parse(expiresAt), now.getTime() + windowMs)).toISOString(),
    serverNow: now.toISOString(),
  };
}

function boundsAfter({ newExpiresAt, windowMs, createdAt }: RetentionEvent): RetentionBounds {
  return boundsOf({ expiresAt: newExpiresAt, windowMs }, new Date(createdAt));
}

export async function extendRetention(context: Context, input: ExtendInput): Promise<Extension> {
  // Other manage calls say that a deleted room's link is invalid. This check makes this one say that the room is gone.
  await findRoom(context.services, visitorOf(context, { roomId: input.roomId }), "known");
  const wanted = (most: string): Date => new Date(input.expiresAt === "maximum" ? most : input.expiresAt);
  const retryKey = `retention:${input.clientRetryId}`;

  return changeRoom(context.services, visitorOf(context, input), "manage", async (change) => {
    const { draft, access, tx } = change;
    const answer = (event: RetentionEvent, replayed: boolean): Extension => ({
      event,
      bounds: boundsAfter(event),
      replayed,
      room: factsOf({ ...access, room: draft.room }),
    });

    const key: RetryKey<RoomEvent, Extension> = {
      field: "client_retry_id",
      find: () => findEvent(tx, draft.room.id, retryKey),
      isSameRequest(earlier) {
        const event = retentionEventOf(earlier);
        return event.newExpiresAt === wanted(boundsAfter(event).maximumExpiresAt).toISOString();
      },
      replay: (earlier) => answer(retentionEventOf(earlier), true),
    };
    return once(key, async () => {
      const { minimumExpiresAt: least, maximumExpiresAt: most } = boundsOf(retentionOf(draft.room), draft.now);
      const expiresAt = wanted(most);
      if (expiresAt < new Date(least) || expiresAt > new Date(most)) {
        throw new Refusal("retention_out_of_bounds", `The new expiry must lie from ${least} to ${most}.`);
      }
      draft.update({ expiresAt });
      return answer(await recordRetention(change, "retention.extended", retryKey), false);
    });
  });
}
