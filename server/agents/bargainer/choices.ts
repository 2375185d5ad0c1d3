// The values that it could offer now on one term, each with its cost to this side and its likely appeal to the others.
import { mean, sum, type NumberStake, type OptionStake, type Stake } from "./stakes";
import { otherSides, placeIn, type Talks } from "./talks";

export interface Choice {
  place: number;
  cost: number;
  appeal: number;
}

const GRID = 20;
/** Only so many of a party's latest offers are studied. */
const MEMORY = 24;
/** Past this concession it stops holding out on single terms, since any of them may be past the other's limit. */
const CLOSING = 0.45;
const CLOSED = 0.9;
/** Past this concession it goes beyond the stand-in for its limit. */
const LATE = 0.6;
/** It stays short of its limit by this share of the distance by which the other is still past it. */
const MARGIN = 0.25;

/** The places that each other party has asked for, oldest first. */
type Asks = number[][];

/** From 0 to 1 as the talks near their end. */
function closing(conceded: number): number {
  return Math.min(1, Math.max(0, conceded - CLOSING) / (CLOSED - CLOSING));
}

/** The furthest place that it will name. `nearest` is the best that the others have offered. */
function reach({ target, limit, last, span }: NumberStake, conceded: number, nearest: number): number {
  if (limit === last) return last;
  const early = Math.min(Math.max(0, limit - target - 1), Math.ceil((span * (1 + Math.min(conceded, LATE))) / 2));
  const late = Math.max(0, conceded - LATE) / (1 - LATE);
  const margin = Math.floor(Math.min(MARGIN * Math.max(0, nearest - limit), ((limit - target) * (1 - LATE)) / 2));
  return Math.min(limit - margin, target + early + Math.floor((limit - target - early) * late));
}

function numberChoices(stake: NumberStake, asks: Asks, own: number[], conceded: number): Omit<Choice, "cost">[] {
  const { target, limit, last } = stake;
  if (asks.length === 0) return [{ place: target === last ? Math.floor(last / 2) : target, appeal: 0 }];
  const nearest = Math.max(...asks.map((places) => Math.min(...places)));
  const furthest = Math.max(...asks.flat());
  const far = Math.max(reach(stake, conceded, nearest), ...own.filter((place) => place <= limit));
  const near = Math.max(target, Math.min(nearest, target + Math.round((far - target) * closing(conceded))));
  const end = Math.max(near, Math.min(far, furthest));
  const grid = Array.from({ length: GRID + 1 }, (_, index) => near + Math.round(((end - near) * index) / GRID));
  const theirs = asks.flatMap((places) => places.slice(-2)).filter((at) => at < target || (at >= near && at <= far));

  // Asks that cost this side nothing show no direction, so there only nearness to the latest one counts.
  const shortfall = (place: number, places: number[]): number => {
    const latest = places.at(-1) ?? place;
    if (target === last || Math.max(...places) < target) return Math.abs(place - latest) / last;
    const scale = Math.max(1, Math.max(...places) - target);
    // The less they have given on a term, the more it must matter to them.
    const firm = mean(places.map((ask) => Math.max(0, ask - target) / scale));
    return (firm * mean(places.map((ask) => Math.max(0, ask - place)))) / scale;
  };
  return [...new Set([...grid, ...theirs])].map((place) => ({
    place,
    appeal: -sum(asks.map((places) => shortfall(place, places))),
  }));
}

function optionChoices({ allowed }: OptionStake, asks: Asks, own: number[], conceded: number): Omit<Choice, "cost">[] {
  const timesIn = (places: number[], place: number): number => places.filter((other) => other === place).length;
  // An option that it has offered in vain is a little less promising each time.
  const appealOf = (place: number): number =>
    sum(
      asks.map((places) =>
        places.includes(place) ? timesIn(places, place) / places.length : -0.05 * timesIn(own, place),
      ),
    );
  const choices = allowed.map((place) => ({ place, appeal: appealOf(place) }));
  if (closing(conceded) < 0.5) return choices;
  // Near the end it keeps to options that all have offered or, failing those, tries each of its own in turn.
  const shared = choices.filter(({ place }) => asks.every((places) => places.includes(place)));
  const fewest = Math.min(...allowed.map((place) => timesIn(own, place)));
  return shared.length > 0 ? shared : choices.filter(({ place }) => timesIn(own, place) === fewest);
}

/** Cheapest first, and without any that costs more than another and pleases no better. */
export function choicesFor(stake: Stake, talks: Talks, conceded: number): Choice[] {
  // The room's first offer was made blind, and has to name a value even for a term that its author has no use for.
  const asks = otherSides(talks).map((offers) =>
    offers
      .slice(offers.length > 1 && offers[0] === talks.offers[0] ? 1 : 0)
      .slice(-MEMORY)
      .map((offer) => placeIn(stake, offer)),
  );
  const own = talks.offers.filter(({ by }) => by === talks.me).map((offer) => placeIn(stake, offer));
  const choices =
    stake.kind === "number" ? numberChoices(stake, asks, own, conceded) : optionChoices(stake, asks, own, conceded);
  return choices
    .map((choice) => ({ ...choice, cost: stake.weight * stake.lossAt(choice.place) }))
    .sort((a, b) => a.cost - b.cost || b.appeal - a.appeal || stake.lossAt(a.place) - stake.lossAt(b.place))
    .filter(({ appeal }, index, all) => all.slice(0, index).every((cheaper) => cheaper.appeal < appeal));
}
