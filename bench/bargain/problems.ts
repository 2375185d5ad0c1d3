import type { Mandate } from "../../server/agents/bargainer/mandate";
import type { Wish } from "../../server/agents/bargainer/mandate.inputs";
import { numberAt, type NumberTerm, type Term } from "../../server/room/terms/terms";

export interface Problem {
  terms: Term[];
  mandates: [Mandate, Mandate];
}

/** Gives a whole number from 0 to `most`. */
export type Dice = (most: number) => number;

/** The Lehmer generator: small, and the same on every machine. */
export function seeded(seed: number): Dice {
  const modulus = 2 ** 31 - 1;
  let state = seed + 1;
  const next = (): number => (state = (state * 48271) % modulus) / modulus;
  for (let warm = 0; warm < 4; warm++) next();
  return (most) => Math.floor(next() * (most + 1));
}

export function pick<Item>(dice: Dice, items: readonly Item[]): Item {
  return items[dice(items.length - 1)] as Item;
}

type Dispute = [Term, Wish, Wish];

function numberDispute(dice: Dice, key: string, overlaps: boolean): Dispute {
  const last = pick(dice, [4, 10, 30, 90, 1000, 5_000_000]);
  const grid = { key, min: pick(dice, [0, 0.5, -20, 900]), max: 0, step: pick(dice, [0.01, 0.1, 1, 25]) };
  const term: NumberTerm = { ...grid, max: numberAt(grid, last) };
  const wish = (want: "low" | "high", limit: number): Wish => {
    // A target lies in the better half of what the limit allows, or is left to default to the term's end.
    const target = want === "low" ? dice(Math.floor(limit / 2)) : last - dice(Math.floor((last - limit) / 2));
    return { want, limit: numberAt(term, limit), ...(dice(1) ? { target: numberAt(term, target) } : {}) };
  };
  const one = dice(last - 1);
  const other = one + 1 + dice(last - one - 1);
  if (!overlaps) return [term, wish("low", one), wish("high", other)];
  const kind = dice(9);
  if (kind === 0) return [term, wish("low", one), wish("low", other)];
  if (kind === 1) return [term, { want: "low" }, { want: "high" }];
  // The hardest overlap: a single value.
  if (kind === 2) return [term, wish("low", other), wish("high", other)];
  return [term, wish("low", other), wish("high", one)];
}

/** Three to five values, of which only one suits both, and each side has to go to its limit for it. */
function tightDispute(dice: Dice, key: string): Dispute {
  const last = 2 + dice(2);
  const limit = 12 * (2 + dice(last - 2));
  return [
    { key, min: 12, max: 12 * (1 + last), step: 12 },
    { want: "low", limit },
    { want: "high", limit },
  ];
}

function optionDispute(dice: Dice, key: string, overlaps: boolean): Dispute {
  const options = Array.from({ length: 2 + dice(4) }, (_, index) => `option ${index + 1}`);
  const wish = (allowed: string[]): Wish => {
    const best = pick(dice, allowed);
    return { scores: Object.fromEntries(allowed.map((option) => [option, option === best ? 1 : dice(9) / 10])) };
  };
  const cut = 1 + dice(options.length - 2);
  if (!overlaps) return [{ key, options }, wish(options.slice(0, cut)), wish(options.slice(cut))];
  const shared = pick(dice, options);
  const some = (): string[] => options.filter((option) => option === shared || dice(3) > 0);
  return [{ key, options }, wish(some()), wish(some())];
}

/** Two mandates over `size` terms. Without an overlap, one term has no value that both may accept. */
function generateProblem(dice: Dice, size: number, overlaps: boolean): Problem {
  const blocked = overlaps ? -1 : dice(size - 1);
  const problem: Problem = { terms: [], mandates: [{}, {}] };
  for (let index = 0; index < size; index++) {
    const isTight = index !== blocked && dice(7) === 0;
    const dispute = isTight ? tightDispute : dice(2) > 0 ? numberDispute : optionDispute;
    const [term, ...wishes] = dispute(dice, `term${index + 1}`, index !== blocked);
    problem.terms.push(term);
    if (dice(1)) wishes.reverse();
    for (const side of [0, 1] as const) {
      const matters = index === 0 || index === blocked || dice(9) > 0;
      if (matters) problem.mandates[side][term.key] = { ...wishes[side], weight: index === 0 ? 1 + dice(8) : dice(9) };
    }
  }
  return problem;
}

/** Problems of 1 to 12 terms in turn. */
export function generateProblems(seed: number, count: number, overlaps: boolean): Problem[] {
  const dice = seeded(seed);
  return Array.from({ length: count }, (_, index) => generateProblem(dice, 1 + (index % 12), overlaps));
}

/** One price, with as much room on either side, so that half is a fair share. */
export function generatePrices(seed: number, count: number): Problem[] {
  const dice = seeded(seed);
  return Array.from({ length: count }, () => {
    const max = pick(dice, [100, 1000, 1_000_000]);
    const slack = dice(0.4 * max);
    return {
      terms: [{ key: "price", min: 0, max, step: 1 }],
      mandates: [{ price: { want: "low", limit: max - slack } }, { price: { want: "high", limit: slack } }],
    };
  });
}

/** Options alone, with none ruled out, like the problems of the negotiating agents' competition. */
export function generateMenus(seed: number, count: number): Problem[] {
  const dice = seeded(seed);
  return Array.from({ length: count }, (_, index) => {
    const problem: Problem = { terms: [], mandates: [{}, {}] };
    for (let place = 0; place < 2 + (index % 5); place++) {
      const [key, options] = [`term${place + 1}`, Array.from({ length: 3 + dice(3) }, (_, at) => `option ${at + 1}`)];
      problem.terms.push({ key, options });
      const first = options.map(() => 1 + dice(99));
      // On half of the terms, what one side likes the other dislikes.
      const second = dice(1) ? first.map((points) => 101 - points + dice(20)) : options.map(() => 1 + dice(99));
      for (const [side, points] of [
        [0, first],
        [1, second],
      ] as const) {
        const scores = options.map((option, at) => [option, (points[at] ?? 0) / Math.max(...points)] as const);
        problem.mandates[side][key] = { weight: 1 + dice(8), scores: Object.fromEntries(scores) };
      }
    }
    return problem;
  });
}

/** Four parties and five dates, of which exactly one suits all. */
export function generateMeetings(seed: number, count: number): { terms: Term[]; mandates: Mandate[] }[] {
  const dice = seeded(seed);
  const options = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
  return Array.from({ length: count }, () => {
    const shared = pick(dice, options);
    const objectors = options.map(() => dice(3));
    const mandates = [0, 1, 2, 3].map((party) => {
      const free = options.filter((day, at) => day === shared || (objectors[at] !== party && dice(3) > 0));
      return { date: { scores: Object.fromEntries(free.map((day) => [day, (1 + dice(9)) / 10])) } };
    });
    return { terms: [{ key: "date", options }], mandates };
  });
}
