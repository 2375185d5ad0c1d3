import { withinBudget } from "../platform/page-budget";
import type { Access } from "./access/access";
import type { CornerLineView } from "./log/message.types";
import { Presence } from "./participants/presence";
import type { Participant } from "./room-state";
import type { Uses } from "./services";

/** The seat whose corner a caller hears as its voice. The owner has seen a reissued token, so that hears none. */
export function voicedSeatOf({ participant, isPerson }: Access): Participant | null {
  return participant && !isPerson && !participant.tokenIsReissued ? participant : null;
}

/** Where a caller's corner starts: where it says, or else after what its token was last handed. */
export function cornerStartOf(presence: Presence, access: Access, cornerSince: number | null | undefined): number {
  const seat = voicedSeatOf(access);
  return cornerSince ?? (seat?.personSeq ? presence.of(seat).cornerCursor : 0);
}

export function hasCornerNews(access: Access, after: number): boolean {
  return (voicedSeatOf(access)?.personSeq ?? 0) > after;
}

/** The person's words after `after`. They count as handed over unless the caller has hung up. */
export async function takeCornerNews(
  { db, presence, features }: Uses<"db" | "presence" | "features">,
  access: Access,
  after: number,
  signal: AbortSignal | undefined,
  maxBytes = Infinity,
): Promise<CornerLineView[] | undefined> {
  const seat = voicedSeatOf(access);
  if (!seat || seat.personSeq <= after) return undefined;
  const words = withinBudget(await features.personsWordsAfter(db, seat, after), maxBytes);
  if (!signal?.aborted) presence.heardCorner(seat, words.at(-1)?.seq ?? 0);
  return words;
}
