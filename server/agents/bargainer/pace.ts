// How much it is ready to give up in this move. Amounts are shares of its room: 0 at its targets and 1 at its limits.
import { RESERVE } from "./choices";
import type { Clock } from "./clock";
import type { Allowance } from "./plan-offer";
import { progressOf, type Position } from "./position";
import { costOf, mean, sum } from "./stakes";
import type { Talks } from "./talks";

/** What it gives for nothing, spread evenly over the talks. It goes to twice that rather than repeat an offer. */
const GOODWILL = 0.05;
/** What it gives back of the others' concessions on numbers. */
const ANSWER = 0.3;
/** The rest goes by time to this power: about half of it in the last two rounds of forty. */
const HOLDING_OUT = 20;
/** With no offer to fall back on, it begins earlier, since a narrow overlap takes several rounds to find. */
const SEEKING = 8;
/** From this time on, a move of theirs may be answered from the reserve. */
const LATE = 0.85;
/** A small problem is not worth forty rounds. It gives this much a round, up to a share for nothing and one per move. */
const BRISK = { perRound: 0.035, free: 0.35, perMove: 0.1 };
/** A move is noticeable if it brings a party this share of the way to this side's targets. */
const NOTICEABLE = 0.1;
/** The dearest step with which it answers a move that has earned one, and any other move. */
const STEP = { earned: 0.07, token: 0.01 };
/** When both sides have repeated themselves for this many rounds, it takes a step unasked. */
const SILENCE = 8;
/** No move raises its budget by more, so that it never jumps to its limits. */
const LARGEST_STEP = 1 / 3;
/** After making one offer so many times, it takes the next step however dear that is, or else stops. */
export const MOST_REPEATS = 20;

/** What the others' recent offers have earned. Another option may be no concession at all, so only numbers count. */
function earned({ stakes, others }: Position): number {
  const numbers = stakes.map((stake) => (stake.kind === "number" ? stake : { ...stake, costAt: () => 0 }));
  const gains = others.map((party) => {
    // An extreme first offer must not make its author's concessions count for more.
    const distance = Math.min(1, costOf(numbers, party.moves[0] ?? party.latest));
    return distance * progressOf(numbers, party, party.recent);
  });
  return ANSWER * mean(gains);
}

function briskly({ isSmall, own, others }: Position): number {
  const moves = mean(others.map((party) => party.moves.length - 1));
  return isSmall ? Math.min(BRISK.perRound * own.length, BRISK.free + BRISK.perMove * moves) : 0;
}

/** How far past its budget it may go for a new offer. `isBehind` means that it has not yet spent the budget. */
function stepOf({ stakes, others, own, quietRounds, repeats }: Position, isBehind: boolean): number {
  if (repeats >= MOST_REPEATS) return 1;
  if (Math.min(repeats, quietRounds) >= SILENCE) return STEP.earned;
  if (quietRounds > 0 || own.length === 0) return 0;
  const gains = others.map(
    (party) => progressOf(stakes, party, party.moves) - progressOf(stakes, party, party.moves.slice(0, -1)),
  );
  return isBehind || sum(gains) >= NOTICEABLE ? STEP.earned : STEP.token;
}

export function allowanceOf({ goOns = [], mandateSince = 0 }: Talks, position: Position, { time }: Clock): Allowance {
  const { stakes, others, binding, fallback, quietRounds, isSmall, isPoll, isBlocked } = position;
  const given = Math.max(0, ...binding.map((places) => costOf(stakes, places)));
  const hasJustMoved = quietRounds === 0 && others.some(({ moves }) => moves.length > 1);
  // Each time that its person tells it to go on, half of what is left of the reserve is released.
  const released = 1 - 0.5 ** new Set(goOns.filter((at) => at > mandateSince)).size;
  const reserve = isPoll || (hasJustMoved && (isSmall || time >= LATE)) ? 1 : released;
  const most = Math.max(given, reserve === 1 ? Infinity : 1 - RESERVE * (1 - reserve));

  const early = GOODWILL * time + earned(position);
  const late = time ** (isBlocked ? SEEKING : HOLDING_OUT);
  const goal = Math.min(1, most, fallback ? costOf(stakes, fallback) : 1);
  const due = Math.max(briskly(position), early + late * Math.max(0, goal - early));
  const step = stepOf(position, given <= due);
  return {
    budget: Math.max(given, Math.min(due, given + LARGEST_STEP, most)),
    stretch: isPoll ? most : Math.min(most, Math.max(given + step, 2 * GOODWILL * time)),
    most,
    reserve,
    coarseReserve: hasJustMoved ? 1 : reserve,
    closing: isBlocked ? Math.min(late, given + LARGEST_STEP, most) : 0,
    isPastHalf: time >= 0.5,
  };
}
