// How much to concede: never faster than a schedule, and never much more than the other side has.
import { sameValues } from "../../room/terms/terms";
import { worthOf } from "./mandate";
import { mean, sum, type Stake } from "./stakes";
import { otherSides, placeIn, roundsSince, type Offer, type Talks } from "./talks";

/** What it gives for nothing, to start the talks moving, and again each time that it is told to go on. */
const GOODWILL = 0.15;
const MOST_GOODWILL = 0.5;
/** A concession counts while it is in one of a party's last few offers. One that was taken back earns nothing. */
const RECENT = 4;
/** For this many rounds it never gives more than it gets, goodwill aside. */
const EVEN_ROUNDS = 6;
const MOST_RETURN = 10;
/** A smaller change of worth is no movement. */
export const NOTICEABLE = 0.012;

/** The rounds so far. One in which both sides only repeated themselves counts double, to spare them the wait. */
function clock(talks: Talks): number {
  const { terms, offers, mandateSince = 0 } = talks;
  const isRepeat = (index: number): boolean => {
    const [before, offer] = [offers[index - 2], offers[index]];
    return !!before && before.by === offer?.by && sameValues(terms, before.values, offer.values);
  };
  return sum(roundsSince(talks, mandateSince).map((index) => (isRepeat(index) && isRepeat(index - 1) ? 2 : 1)));
}

/** The most that it would concede by now: little at first, while there are trades to find, and all after 11 rounds. */
export function scheduled(talks: Talks): number {
  const round = clock(talks);
  return Math.min(1, 0.04 * round + 0.022 * Math.max(0, round - 5) ** 2);
}

/** How far a party has come on one term, by each of its offers. */
function gains(stake: Stake, offers: Offer[], terms: number): number[] {
  const places = offers.map((offer) => placeIn(stake, offer));
  const [first = 0] = places;
  // A term that stands in the way of any deal matters, however small its weight.
  const blocks = stake.kind === "number" ? first > stake.target + stake.span : !stake.allowed.includes(first);
  const weight = Math.max(stake.weight, blocks ? 1 / terms : 0);
  if (stake.kind === "number") {
    const scale = Math.max(1 / stake.lossAt(stake.target + 1), (stake.last - stake.target) / 4);
    return places.map((place) => (weight * (Math.max(first, stake.target) - Math.max(place, stake.target))) / scale);
  }
  const tried = new Set<number>();
  return places.map((place) => {
    // Trying another option is a move, even if this side likes that one no better.
    const effort = (1 - 1 / tried.add(place).size) / 3;
    return weight * Math.max(stake.lossAt(first) - stake.lossAt(place), effort);
  });
}

/** What a party had conceded by each of its offers, in this side's worth. */
function progress(stakes: Stake[], offers: Offer[]): number[] {
  const byTerm = stakes.map((stake) => gains(stake, offers, stakes.length));
  const totals = offers.map((_, index) => sum(byTerm.map((gain) => gain[index] ?? 0)));
  return totals.map((_, index) => Math.max(0, ...totals.slice(Math.max(0, index + 1 - RECENT), index + 1)));
}

export function received(stakes: Stake[], talks: Talks): number {
  return mean(otherSides(talks).map((offers) => progress(stakes, offers).at(-1) ?? 0));
}

/**
 * What a party's concessions have earned: as much again while it keeps moving, and more for each later round in
 * which it has come to rest, as it may have had less room than this side has.
 */
function earned(stakes: Stake[], offers: Offer[]): number {
  const given = progress(stakes, offers);
  const rests = given.filter((now, index) => index >= EVEN_ROUNDS && now < (given[index - 1] ?? 0) + NOTICEABLE).length;
  return Math.min(MOST_RETURN, 1 + 2 * rests) * (given.at(-1) ?? 0);
}

/** The dearest of the terms' smallest concessions. Where steps are coarse, goodwill has to cover one. */
function grain(stakes: Stake[]): number {
  const smallest = (stake: Stake): number => {
    if (stake.kind === "number") return stake.span > 0 ? stake.lossAt(stake.target + 1) : 0;
    const losses = stake.allowed.map(stake.lossAt).filter((loss) => loss > 0);
    return losses.length > 0 ? Math.min(...losses) : 0;
  };
  return Math.max(...stakes.map((stake) => stake.weight * smallest(stake)));
}

export function lossOf(stakes: Stake[], offer: Pick<Offer, "values">): number {
  return sum(stakes.map((stake) => stake.weight * stake.lossAt(placeIn(stake, offer))));
}

/** The share of its room, from 0 at its targets to 1 at its limits, that it is ready to give up now. */
export function concession(stakes: Stake[], talks: Talks): number {
  const { terms, mandate, me, offers, mandateSince = 0, goOns = [] } = talks;
  const told = new Set(goOns.filter((at) => at > mandateSince && at <= offers.length)).size;
  const goodwill = Math.min(MOST_GOODWILL, GOODWILL + grain(stakes)) + told * GOODWILL;
  const answer = mean(otherSides(talks).map((theirs) => earned(stakes, theirs)));
  const share = Math.min(scheduled(talks), goodwill + answer);

  // It takes back nothing that its person offered, or that it offered under an earlier mandate, if it still may give it.
  const given = offers.findLast(({ by, byPerson }, index) => by === me && (byPerson === true || index < mandateSince));
  if (!given) return share;
  const start = Math.min(lossOf(stakes, given), worthOf(terms, mandate, given.values) === null ? 0.5 : 1);
  return given.byPerson ? Math.max(start, share) : start + (1 - start) * share;
}
