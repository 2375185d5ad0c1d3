import { withinBudget } from "../platform/page-budget";
import type { Access } from "../room/access/access";
import { Presence } from "../room/participants/presence";
import type { Participant } from "../room/room-state";
import type { Uses } from "../room/services";
import { cornerAfter } from "./corner";
import type { CornerLineView } from "./corner.types";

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
  { db, presence }: Uses<"db" | "presence">,
  access: Access,
  after: number,
  signal: AbortSignal | undefined,
  maxBytes: number,
): Promise<CornerLineView[] | undefined> {
  const seat = voicedSeatOf(access);
  if (!seat || seat.personSeq <= after) return undefined;
  const words = withinBudget(await cornerAfter(db, seat, after, "person"), maxBytes);
  if (!signal?.aborted) presence.sentCorner(seat, words.at(-1)?.seq ?? 0);
  return words;
}
