import { z } from "zod";
import { wholeNumber } from "../../platform/validation";
import type { Access } from "../access/access";
import { shownTo } from "../access/watch-mask";
import { LIMITS } from "../limits";
import { participantViewOf } from "../room-view";
import { participantView } from "../room.types";
import type { Presence } from "./presence";

export const rosterQuery = z.object({
  after: wholeNumber(0).default(0).describe("How many participants to pass over."),
  limit: wholeNumber(1, LIMITS.rosterPage).default(LIMITS.rosterPage),
});

export const rosterPage = z.strictObject({
  participants: z.array(participantView),
  nextAfter: z.int(),
  hasMore: z.boolean(),
});
export type RosterPage = z.infer<typeof rosterPage>;

/** A roster only grows at its end, so the number of participants already read serves as the cursor. */
export function readRoster(
  presence: Presence,
  access: Access,
  { after, limit }: z.infer<typeof rosterQuery>,
): RosterPage {
  const all = access.room.participants;
  const participants = all.slice(after, after + limit).map((participant) => participantViewOf(presence, participant));
  const nextAfter = Math.min(after + limit, all.length);
  return { participants: shownTo(access, participants), nextAfter, hasMore: nextAfter < all.length };
}
