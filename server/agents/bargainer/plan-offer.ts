// Chooses the next offer within an allowance.
import { bestOffer, variationsOf, type Candidate } from "./best-offer";
import { choicesOf, isCoarse, type Choice, type Reach } from "./choices";
import { timesIn, type Position } from "./position";
import { costOf, isSame, placeAt, ROUNDING, type Places, type Stake } from "./stakes";

export interface Allowance extends Reach {
  /** The worth that it is ready to give up. */
  budget: number;
  /** What it may give up when nothing new fits the budget. */
  stretch: number;
  /** What it may give up for any reason. */
  most: number;
  isPastHalf: boolean;
}

/** It looks for a new offer among the variations of this many earlier ones. */
const MEMORY = 12;
/** In the second half, it makes its most promising offer again after this many others. */
const RETRY = 1;

/** Whether an offer takes something back from the one before, and gives nothing for it. */
function isRetreat({ stakes, others }: Position, before: Places, offer: Places): boolean {
  const changes = stakes.map((stake, index) => {
    const [then, now] = [placeAt(before, index), placeAt(offer, index)];
    if (now === then) return "none";
    if (stake.kind === "number") {
      const isAsked = others.every(({ latest }) => latest[index] === now);
      return isAsked || (stake.matters && now > then) ? "gives" : "takes a number back";
    }
    if (others.some(({ moves }) => moves.some((places) => places[index] === now))) return "gives";
    return stake.costAt(now) >= stake.costAt(then) ? "tries an option" : "takes an option back";
  });
  // An option that they have never named is worth a try, but is no payment for a number.
  return (
    !changes.includes("gives") && (changes.includes("takes a number back") || !changes.includes("tries an option"))
  );
}

/** The next thing to try on a term with few values, where all that a party has named is past this side's limit. */
function wayOut({ others, own }: Position, stake: Stake, index: number, menu: Choice[]): Choice | undefined {
  const isPast = (places: Places): boolean =>
    stake.kind === "number" ? placeAt(places, index) > stake.limit : !stake.allowed.includes(placeAt(places, index));
  if (!others.some(({ moves }) => moves.every(isPast))) return undefined;
  const named = own.map((places) => placeAt(places, index));
  if (stake.kind === "options") return menu.find(({ place }) => !named.includes(place));
  return isCoarse(stake) ? menu.find(({ place }) => place > Math.max(...named)) : undefined;
}

/** No budget would buy a dear step in time, and there is no deal without it. It takes one such step in a move. */
function unblockingOffer(position: Position, menus: Choice[][], { budget, most }: Allowance): Places | undefined {
  for (const [index, stake] of position.stakes.entries()) {
    const choice = wayOut(position, stake, index, menus[index] ?? []);
    const offer = choice && bestOffer(menus.with(index, [choice]), budget);
    if (offer && costOf(position.stakes, offer) <= most + ROUNDING) return offer;
  }
  return undefined;
}

/** Those within the budget, most appealing first, and then those within the stretch, cheapest first. */
function alternativesTo(best: Places, position: Position, menus: Choice[][], allowance: Allowance): Places[] {
  const budget = Math.max(allowance.budget, costOf(position.stakes, best));
  const excess = ({ cost }: Candidate): number => Math.round(Math.max(0, cost - budget) / ROUNDING);
  const bases = new Map([best, ...position.tried.slice(-MEMORY)].map((places) => [places.join(), places]));
  return [...bases.values()]
    .flatMap((base) => variationsOf(menus, base, Math.max(budget, allowance.stretch) + ROUNDING))
    .sort((a, b) => excess(a) - excess(b) || b.appeal - a.appeal)
    .map(({ places }) => places);
}

export function planOffer(position: Position, allowance: Allowance): Places {
  const { others, own, tried, isSmall, isPoll, isBlocked } = position;
  const menus = choicesOf(position, allowance);
  const best = bestOffer(menus, allowance.budget);
  const before = own.at(-1);
  if (others.length === 0) return best;
  if (isPoll) {
    const alternatives = alternativesTo(best, position, menus, allowance);
    return alternatives.sort((a, b) => timesIn(tried, a) - timesIn(tried, b))[0] ?? best;
  }
  if (!before) return best;

  const unblocking = isBlocked && (isSmall || allowance.isPastHalf) && unblockingOffer(position, menus, allowance);
  if (unblocking) return unblocking;
  const isForward = (offer: Places): boolean => !isRetreat(position, before, offer);
  const isNew = (offer: Places): boolean => isForward(offer) && timesIn(tried, offer) === 0;
  // Later on, the others may take what they turned down at first.
  if (isNew(best) || (allowance.isPastHalf && isForward(best) && timesIn(own.slice(-RETRY), best) === 0)) return best;
  const fresh = alternativesTo(best, position, menus, allowance).find(isNew);
  if (fresh) return fresh;
  const mayRepeat = variationsOf(menus, before, Infinity).some(({ places }) => isSame(places, before));
  return mayRepeat && !isForward(best) ? before : best;
}
