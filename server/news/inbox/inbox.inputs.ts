import { z } from "zod";
import { LIMITS } from "../../room/limits";
import { readInput, replyBytes } from "../news.inputs";

const { since, limit, wait, wake, as, cornerSince, coordinationSince } = readInput.shape;

const seat = z.strictObject({
  roomId: z.string().max(LIMITS.keyCharacters).describe("The room's id or, with no token, its watch id."),
  token: z.string().nullish().describe("A participant's token, or an organization's. Without one, it only reads."),
  since: since.nullable(),
  cornerSince,
  coordinationSince,
  as,
});
export type InboxSeat = z.infer<typeof seat>;

export const inboxRequest = z.strictObject({
  seats: z
    .array(seat)
    .min(1, "must have a seat")
    .max(LIMITS.inboxSeats, `must have at most ${LIMITS.inboxSeats} seats`),
  wait: wait.nullable(),
  wake,
  limit: limit.nullable().describe("The most lines from each room."),
});

export const inboxInput = inboxRequest.extend({ replyBytes });
export type InboxInput = z.infer<typeof inboxInput>;
