import { Refusal } from "../platform/refusal";
import { visitorOf } from "../room/access";
import { changeRoom } from "../room/change-room";
import { findRoom } from "../room/open-room";
import { findEvent } from "../room/room-events";
import { factsOf, retentionOf } from "../room/room-view";
import type { Retention } from "../room/room.types";
import type { Context } from "../room/trpc";
import { recordRetention, retentionEventOf } from "./retention-history";
import type { ExtendInput, Extension, RetentionBounds, RetentionEvent } from "./retention.types";

/** An extension may reach from the present expiry to one window from now. */
export function boundsOf({ expiresAt, windowMs }: Omit<Retention, "enabled">, now: Date): RetentionBounds {
  return {
    minimumExpiresAt: expiresAt,
    maximumExpiresAt: new Date(Math.max(Date.parse(expiresAt), now.getTime() + windowMs)).toISOString(),
    serverNow: now.toISOString(),
  };
}

export async function extendRetention(context: Context, input: ExtendInput): Promise<Extension> {
  // Other manage calls find a deleted room's link dead. This one says that the room is gone.
  await findRoom(context.services, visitorOf(context, { roomId: input.roomId }), "known");
  const expiresAt = new Date(input.expiresAt);
  const retryKey = `retention:${input.clientRetryId}`;

  return changeRoom(context.services, visitorOf(context, input), "manage", async (change) => {
    const { draft, access, tx } = change;
    const answer = (event: RetentionEvent, replayed: boolean): Extension => ({
      event,
      bounds: boundsOf({ expiresAt: event.newExpiresAt, windowMs: event.windowMs }, new Date(event.createdAt)),
      replayed,
      room: factsOf({ ...access, room: draft.room }),
    });

    const earlier = await findEvent(tx, draft.room.id, retryKey);
    if (earlier) {
      const event = retentionEventOf(earlier);
      if (event.newExpiresAt === expiresAt.toISOString()) return answer(event, true);
      throw new Refusal("idempotency_conflict", "This retry id was already used for another time.");
    }

    const { minimumExpiresAt, maximumExpiresAt } = boundsOf(retentionOf(draft.room), draft.now);
    if (expiresAt < new Date(minimumExpiresAt) || expiresAt > new Date(maximumExpiresAt)) {
      throw new Refusal(
        "retention_out_of_bounds",
        `The new expiry must lie from ${minimumExpiresAt} to ${maximumExpiresAt}.`,
      );
    }
    draft.update({ expiresAt });
    return answer(await recordRetention(change, "retention.extended", retryKey), false);
  });
}
