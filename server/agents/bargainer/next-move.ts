import { sameValues, type Values } from "../../room/terms/terms";
import { bestOffer, ROUNDING } from "./best-offer";
import { keysPastLimit, worthOf } from "./mandate";
import { concession, lossOf, NOTICEABLE, received, scheduled } from "./pace";
import { stakesOf, sum, type Stake } from "./stakes";
import { otherSides, placeIn, roundsSince, type Offer, type Talks } from "./talks";

export type Move =
  | { kind: "offer"; values: Values }
  | { kind: "accept" }
  /** Its own side's offer stands, and it does not bid against itself. */
  | { kind: "wait" }
  /** For its person alone. `keys` are the terms on which the standing offer is past a limit. */
  | { kind: "stop"; cause: "out_of_reach" | "poor_offer" | "too_long"; keys: string[] };

/** It stops after this many rounds in which nothing has moved. */
const PATIENCE = 3;
const MAX_ROUNDS = 40;
/** When talks stall, it takes an offer of this worth rather than trouble its person. */
const FAIR = 0.5;

/** Whether one side has newly tried an option, or has come much nearer on a number that is past the limit. */
function isOpeningUp(stake: Stake, talks: Talks, earlier: Talks): boolean {
  if (stake.kind === "options") {
    const tried = ({ offers }: Talks): number => new Set(offers.map((one) => `${placeIn(stake, one)} ${one.by}`)).size;
    return tried(talks) > tried(earlier);
  }
  const excess = (at: Talks): number =>
    sum(otherSides(at).map((all) => Math.max(0, Math.min(...all.map((one) => placeIn(stake, one))) - stake.limit)));
  return excess(talks) < 0.8 * excess(earlier);
}

function hasStalled(stakes: Stake[], talks: Talks, rounds: number[]): boolean {
  const then = rounds.at(-PATIENCE);
  if (then === undefined) return false;
  const earlier = { ...talks, offers: talks.offers.slice(0, then) };
  return (
    // Until its own schedule has run out, the other side may only be waiting for theirs.
    scheduled({ ...talks, offers: talks.offers.slice(0, rounds.at(-1)) }) >= 1 &&
    concession(stakes, talks) < concession(stakes, earlier) + NOTICEABLE &&
    received(stakes, talks) < received(stakes, earlier) + NOTICEABLE &&
    !stakes.some((stake) => isOpeningUp(stake, talks, earlier))
  );
}

/** Whether a single step is all that parts two offers, so that there is no meeting halfway. */
function isLastStep(stakes: Stake[], one: Values, other: Values): boolean {
  const steps = stakes.map((stake) => {
    const [from, to] = [placeIn(stake, { values: one }), placeIn(stake, { values: other })];
    if (stake.kind === "number") return Math.abs(from - to);
    const isBetween = (loss: number): boolean => loss > stake.lossAt(from) && loss <= stake.lossAt(to);
    return stake.allowed.map(stake.lossAt).filter(isBetween).length;
  });
  return sum(steps) === 1;
}

/** Earlier offers of the other side that it has not yet asked for again. With more parties, one's word settles nothing. */
function stillOpen(talks: Talks): Offer[] {
  const { terms, offers, me } = talks;
  if (otherSides(talks).length > 1) return [];
  const own = offers.filter(({ by }) => by === me);
  return offers.filter(({ by, values }) => by !== me && !own.some((mine) => sameValues(terms, mine.values, values)));
}

/** The same talks always give the same move. */
export function nextMove(talks: Talks): Move {
  const { terms, mandate, me, offers, mandateSince = 0, goOns = [] } = talks;
  const worth = (values: Values): number => worthOf(terms, mandate, values) ?? -Infinity;
  const standing = offers.at(-1);
  if (standing?.by === me && (standing.byPerson || worth(standing.values) >= 0)) return { kind: "wait" };

  const stakes = stakesOf(terms, mandate);
  const conceded = concession(stakes, talks);
  const planned = bestOffer(stakes, talks, conceded);
  if (!standing || standing.by === me) return { kind: "offer", values: planned };

  const offered = worth(standing.values);
  const enough = worth(planned) - ROUNDING;
  const better = stillOpen(talks).filter(({ values }) => worth(values) >= Math.max(enough, offered + ROUNDING, 0));
  const [best] = better.sort((a, b) => worth(b.values) - worth(a.values));
  if (best) return { kind: "offer", values: best.values };
  if (offered >= enough || (conceded >= 1 && offered >= 0)) return { kind: "accept" };

  const rounds = roundsSince(talks, Math.max(mandateSince, ...goOns));
  if (offered > 0 && isLastStep(stakes, planned, standing.values)) {
    // Someone has to give way. By the schedule, that is the side which loses less.
    const isDue = Math.min(1, lossOf(stakes, standing)) <= scheduled(talks);
    return isDue ? { kind: "accept" } : { kind: "offer", values: planned };
  }
  const isTooLong = rounds.length >= MAX_ROUNDS;
  if (!isTooLong && !hasStalled(stakes, talks, rounds)) return { kind: "offer", values: planned };
  if (offered >= FAIR) return { kind: "accept" };
  const keys = keysPastLimit(terms, mandate, standing.values);
  return { kind: "stop", cause: isTooLong ? "too_long" : keys.length > 0 ? "out_of_reach" : "poor_offer", keys };
}
