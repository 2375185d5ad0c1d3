import { z } from "zod";
import { cursor, waitSeconds } from "../room/log/message.inputs";
import { roomRef } from "../room/room.inputs";
import { seatKeyInput } from "../seats/seat.inputs";

/** Watchers, guests, members and owners are all sent the same things, so each of them asks as a `reader`. */
const viewpoint = z.discriminatedUnion("as", [
  roomRef.extend({ as: z.literal("reader") }),
  seatKeyInput.extend({ as: z.literal("seat") }),
  z.object({ as: z.enum(["appAdmin", "appMember"]), appId: z.string(), roomId: z.string() }),
]);
export type Viewpoint = z.infer<typeof viewpoint>;

/** What a page holds already. */
const position = z.object({
  since: cursor.default(0),
  /** One cursor for each seat on the page. */
  cornerSince: z.array(cursor).max(2).default([]),
  stamp: z.string().optional(),
});
export type Position = z.infer<typeof position>;

export const followInput = viewpoint.and(position);
export type FollowInput = z.infer<typeof followInput>;

export const readInput = followInput.and(z.object({ wait: waitSeconds.default(0) }));
export type ReadInput = z.infer<typeof readInput>;
