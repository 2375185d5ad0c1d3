// Five strategies from the textbooks on automated negotiation. Each ranks every possible offer, so they play only on
// problems whose terms are all options.
import { scoreOf, weightOf, worthOf, type Mandate } from "../../server/agents/bargainer/mandate";
import { ROUNDING, sum } from "../../server/agents/bargainer/stakes";
import type { Offer } from "../../server/agents/bargainer/talks";
import type { Term, Values } from "../../server/room/terms/terms";
import type { Player } from "./play";
import type { Dice, Problem } from "./problems";

/** Each side may make this many offers. */
export const ROUNDS = 40;
/** The learner compares at most this many offers in a move. */
const SAMPLE = 1500;

/** All possible offers in one side's order, where rank 0 is its best. */
interface Ranking {
  worths: number[];
  valuesAt: (rank: number) => Values;
}

const optionsOf = (term: Term): string[] => ("options" in term ? term.options : []);

/** The worth of every offer, in the order in which a counter would list them: the last term changes fastest. */
function allWorths(terms: Term[], mandate: Mandate): number[] {
  const weights = sum(terms.map(({ key }) => weightOf(mandate[key])));
  let worths = [0];
  for (const term of terms) {
    const wish = mandate[term.key];
    const parts = optionsOf(term).map((option) => (weightOf(wish) * (scoreOf(term, wish, option) ?? 0)) / weights);
    worths = worths.flatMap((begun) => parts.map((part) => begun + part));
  }
  return worths;
}

export function bestProduct({ terms, mandates }: Problem): number {
  const theirs = allWorths(terms, mandates[1]);
  return allWorths(terms, mandates[0]).reduce((best, ours, at) => Math.max(best, ours * (theirs[at] ?? 0)), 0);
}

export function rank(terms: Term[], mandate: Mandate): Ranking {
  const ranked = allWorths(terms, mandate)
    .map((worth, count) => ({ worth, count }))
    .sort((a, b) => b.worth - a.worth);
  const lastFirst = terms.toReversed();
  function valuesAt(at: number): Values {
    const values: Values = {};
    let rest = ranked[at]?.count ?? 0;
    for (const term of lastFirst) {
      const options = optionsOf(term);
      values[term.key] = options[rest % options.length] ?? "";
      rest = Math.floor(rest / options.length);
    }
    return values;
  }
  return { worths: ranked.map(({ worth }) => worth), valuesAt };
}

type Strategy = (ranking: Ranking, dice: Dice) => Player;
/** Picks among the ranks from 0 to `lowest`. */
type Chooser = (ranking: Ranking, lowest: number, dice: Dice, received: Offer[]) => Values;

const nearItsAim: Chooser = ({ valuesAt }, lowest, dice) => valuesAt(lowest - dice(Math.min(2, lowest)));

/** Guesses that the other side likes the options that it names often and early. */
const mostOftenAsked: Chooser = ({ valuesAt }, lowest, dice, received) => {
  const points: Record<string, Record<string, number>> = {};
  for (const [order, { values }] of received.entries()) {
    for (const [key, option] of Object.entries(values)) {
      const tally = (points[key] ??= {});
      tally[option] = (tally[option] ?? 0) + 1 / Math.sqrt(order + 1);
    }
  }
  let best = { values: valuesAt(0), total: -1 };
  for (let draw = 0; draw < Math.min(lowest + 1, SAMPLE); draw++) {
    const values = valuesAt(lowest < SAMPLE ? draw : dice(lowest));
    const total = sum(Object.entries(values).map(([key, option]) => points[key]?.[option] ?? 0));
    if (total > best.total) best = { values, total };
  }
  return best.values;
};

/** Its aim falls from its best offer to its worst by the last round. A higher exponent puts that off for longer. */
function timed(exponent: number, choose: Chooser): Strategy {
  return (ranking, dice) =>
    ({ terms, mandate, me, offers }) => {
      const { worths } = ranking;
      const conceded = Math.min(1, Math.floor(offers.length / 2) / (ROUNDS - 1)) ** exponent;
      const aim = (1 - conceded) * (worths[0] ?? 0) + conceded * (worths.at(-1) ?? 0) - ROUNDING;
      const standing = offers.at(-1);
      if (standing && (worthOf(terms, mandate, standing.values) ?? 0) >= aim) return { kind: "accept" };
      const tooLow = worths.findIndex((worth) => worth < aim);
      const received = offers.filter(({ by }) => by !== me);
      return { kind: "offer", values: choose(ranking, (tooLow < 0 ? worths.length : tooLow) - 1, dice, received) };
    };
}

/** MiCRO makes its next best offer unless it has made more different ones than it has had. Then it repeats any. */
const micro: Strategy =
  ({ worths, valuesAt }, dice) =>
  ({ terms, mandate, me, offers }) => {
    const different = (isOwn: boolean): number =>
      new Set(offers.filter(({ by }) => (by === me) === isOwn).map(({ values }) => JSON.stringify(values))).size;
    const made = different(true);
    const concedes = made <= different(false) && made < worths.length;
    const aim = (worths[concedes ? made : made - 1] ?? 0) - ROUNDING;
    const standing = offers.at(-1);
    if (standing && (worthOf(terms, mandate, standing.values) ?? 0) >= aim) return { kind: "accept" };
    return { kind: "offer", values: valuesAt(concedes ? made : dice(made - 1)) };
  };

export const STRATEGIES = {
  Boulware: timed(5, nearItsAim),
  "Boulware that learns": timed(5, mostOftenAsked),
  Linear: timed(1, nearItsAim),
  Conceder: timed(0.5, nearItsAim),
  MiCRO: micro,
};
