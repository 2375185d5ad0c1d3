// The values that it may offer now on each term, with what each costs this side and how it should please the others.
import type { Party, Position } from "./position";
import { mean, placeAt, sum, type NumberStake, type OptionStake } from "./stakes";

export interface Choice {
  place: number;
  cost: number;
  appeal: number;
}

/** How far it may go on single numbers in this move. */
export interface Reach {
  /** The share of the reserve that it may use: from 0 to 1. */
  reserve: number;
  /** The same for a number with coarse steps, which may have no step outside the reserve. */
  coarseReserve: number;
  /** The share of the way to the others' figure that every number must have gone: from 0 to 1. */
  closing: number;
}

/** The last quarter of its room, next to its limits, is kept in reserve. */
export const RESERVE = 0.25;
/** A number moves in about this many steps from target to limit, however fine the term's own steps are. */
const STEPS = 100;
/** It stays short of a limit by this share of the distance by which the others are still past it. */
const MARGIN = 0.25;
/** Taking back a number annoys, so a trade that does so must be this much more appealing. */
const TAKING_BACK = 0.05;
/** The appeal of an option that nobody has tried. One that a party has named has up to 1 more. */
const HOPE = 0.3;
/** What a party wants of a number is read from this many of its latest moves. */
const MEMORY = 8;

/** Whether a number has so few steps to its limit that none of them is small. */
export function isCoarse({ span }: NumberStake): boolean {
  return span * RESERVE < 1;
}

/** The mean over a party's moves. Earlier ones count for more, since a party begins with what it likes best. */
function overMoves({ moves }: Party, index: number, measure: (place: number) => number): number {
  const weights = moves.map((_, order) => (1 + order) ** -0.5);
  return sum(moves.map((places, order) => (weights[order] ?? 0) * measure(placeAt(places, index)))) / sum(weights);
}

/** The furthest place that it will name, when the others ask for `asked`. */
function furthest({ target, limit, last, span }: NumberStake, asked: number, reserve: number): number {
  // The end of the public range is no secret.
  if (limit === last) return last;
  const safe = target + Math.floor((1 - RESERVE) * span);
  // A margin as wide as the reserve would leave it no move, and the others nothing to answer.
  const margin = Math.floor(Math.min(MARGIN * Math.max(0, asked - limit), (limit - safe) / 2));
  return Math.max(safe, Math.min(limit - margin, safe + Math.floor(reserve * (limit - safe))));
}

function numberChoices(stake: NumberStake, index: number, position: Position, reach: Reach): Omit<Choice, "cost">[] {
  const { others, binding, own, isBlocked } = position;
  const { target, limit, last, span, matters } = stake;
  const asks = others.map(({ latest }) => placeAt(latest, index));
  if (asks.length === 0) return [{ place: matters ? target : Math.floor(last / 2), appeal: 0 }];
  if (!matters) return asks.map((place) => ({ place, appeal: -mean(asks.map((ask) => Math.abs(ask - place))) / last }));

  const asked = Math.max(...asks);
  const offered = [...binding, ...own.slice(-1)].map((places) => placeAt(places, index)).filter((at) => at <= limit);
  const reserve = isCoarse(stake) ? reach.coarseReserve : reach.reserve;
  // Whatever else holds, it gives no more than the others ask.
  const to = Math.min(asked, Math.max(furthest(stake, asked, reserve), ...offered));
  const before = Math.min(to, offered.at(-1) ?? 0);
  // While no offer suits both, any number may be the one in the way, so it takes none back.
  const from = Math.min(to, Math.max(isBlocked ? before : 0, target + Math.floor(reach.closing * (to - target))));
  const stride = Math.max(1, Math.round(span / STEPS));
  const places = new Set([from, to, Math.max(from, before)]);
  for (let place = target; place < to; place += stride) if (place > from) places.add(place);

  const pulls = others.map((party) => {
    const distance = Math.max(1, ...[...party.moves, party.latest].map((each) => placeAt(each, index) - target));
    // The less a party has given on a term, the more that term must matter to it.
    const firmness = overMoves(party, index, (ask) => Math.max(0, ask - target) / distance);
    const wanted = [...party.moves.slice(-MEMORY), party.latest].map((each) => placeAt(each, index));
    return (place: number) => (-firmness * mean(wanted.map((ask) => Math.max(0, ask - place)))) / distance;
  });
  return [...places].map((place) => ({
    place,
    appeal: sum(pulls.map((pull) => pull(place))) - (place < before ? TAKING_BACK : 0),
  }));
}

function optionChoices(stake: OptionStake, index: number, { others, tried }: Position): Omit<Choice, "cost">[] {
  const { allowed } = stake;
  // A term is settled while the others have only ever named one option, and this side likes none better.
  const [only, ...more] = new Set(others.flatMap(({ moves }) => moves.map((places) => placeAt(places, index))));
  if (only !== undefined && more.length === 0 && stake.costAt(only) === 0 && allowed.includes(only))
    return [{ place: only, appeal: 0 }];
  return allowed.map((place) => {
    // An option that a party has never named may still suit it, which is less likely each time that it is turned down.
    const hope = HOPE / (1 + tried.filter((places) => places[index] === place).length);
    const shares = others.map((party) => overMoves(party, index, (named) => Number(named === place)));
    return { place, appeal: sum(shares.map((share) => (share > 0 ? HOPE + Math.sqrt(share) : hope))) };
  });
}

/** One list for each term, cheapest first. */
export function choicesOf(position: Position, reach: Reach): Choice[][] {
  return position.stakes.map((stake, index) => {
    const choices =
      stake.kind === "number" ? numberChoices(stake, index, position, reach) : optionChoices(stake, index, position);
    return choices
      .map(({ place, appeal }) => ({ place, appeal, cost: stake.costAt(place) }))
      .sort((a, b) => a.cost - b.cost || b.appeal - a.appeal);
  });
}
