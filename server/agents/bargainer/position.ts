// Where the talks stand, worked out afresh from the offers at every move.
import { costOf, isAllowed, isSame, placeAt, placesOf, stakesOf, type Places, type Stake } from "./stakes";
import type { Talks } from "./talks";

/** Another party's part in the talks. */
export interface Party {
  /** Its first offer, and each later one that held something new. */
  moves: Places[];
  /** Its last few offers. A concession that is in none of them has been taken back. */
  recent: Places[];
  latest: Places;
}

export interface Position {
  stakes: Stake[];
  others: Party[];
  /** Whether there are so few possible offers that it could name them all. */
  isSmall: boolean;
  /** More than two parties choose among a few options, as when they look for a date. */
  isPoll: boolean;
  /** The other side's best offer within its limits, of those that it could still ask for. A group has none. */
  fallback?: Places;
  /** Whether some party offers nothing within this side's limits. */
  isBlocked: boolean;
  /** This side's offers, oldest first. */
  own: Places[];
  /** Those of its offers that it stands by. Its person's offer, or a new mandate, sets the earlier ones aside. */
  binding: Places[];
  /** The offers that it need not make again: its own and, in a poll, everyone's. */
  tried: Places[];
  /** How many offers there were once another party had last moved. */
  movedAt: number;
  /** How many offers this side has made since then. */
  quietRounds: number;
  /** How many times in a row this side has made its latest offer. */
  repeats: number;
}

const RECENT = 4;
/** A problem is small if it has no more possible offers than the usual plan has rounds. */
const SMALL = 40;

export function timesIn(offers: Places[], offer: Places): number {
  return offers.filter((each) => isSame(each, offer)).length;
}

/** Counts the options that it may accept, and the numbers from its target to what the others have asked. */
function countOffers(stakes: Stake[], others: Party[]): number {
  const asks = others.flatMap(({ moves }) => moves);
  return stakes.reduce((count, stake, index) => {
    if (stake.kind === "options") return count * stake.allowed.length;
    return count * (1 + Math.max(0, ...asks.map((places) => placeAt(places, index) - stake.target)));
  }, 1);
}

/** An earlier offer is gone once it has been asked for in vain, or if it gives more on a number than they now ask. */
function fallbackOf(stakes: Stake[], { moves, latest }: Party, own: Places[]): Places | undefined {
  const givesNoMore = (places: Places): boolean =>
    stakes.every((stake, index) => {
      const [then, now] = [placeAt(places, index), placeAt(latest, index)];
      return stake.kind === "options" || (stake.matters ? then <= now : then === now);
    });
  const open = moves.filter((places) => givesNoMore(places) && timesIn(own.slice(-2 * RECENT), places) === 0);
  const allowed = [latest, ...open].filter((places) => isAllowed(stakes, places));
  return allowed.sort((a, b) => costOf(stakes, a) - costOf(stakes, b))[0];
}

/** Whether an offer holds nothing that an earlier one did not: the same options, and no better number. */
function addsNothing(stakes: Stake[], offer: Places, earlier: Places): boolean {
  return stakes.every((stake, index) => {
    const [now, then] = [placeAt(offer, index), placeAt(earlier, index)];
    return stake.kind === "number" ? !stake.matters || now >= then || then <= stake.target : now === then;
  });
}

export function positionOf({ terms, mandate, me, offers, parties = 2, mandateSince = 0 }: Talks): Position {
  const stakes = stakesOf(terms, mandate);
  const byName = new Map<string, Party>();
  const all: Places[] = [];
  const own: Places[] = [];
  let binding: Places[] = [];
  let [movedAt, quietRounds, repeats] = [0, 0, 0];
  for (const [index, { by, values, byPerson }] of offers.entries()) {
    const places = placesOf(stakes, values);
    all.push(places);
    if (by === me) {
      repeats = own.slice(-1).some((before) => isSame(before, places)) ? repeats + 1 : 1;
      binding = byPerson === true || index < mandateSince ? [places] : [...binding, places];
      own.push(places);
      quietRounds++;
      continue;
    }
    const { moves, recent } = byName.get(by) ?? { moves: [] as Places[], recent: [] };
    if (!moves.some((earlier) => addsNothing(stakes, places, earlier))) {
      moves.push(places);
      [movedAt, quietRounds] = [index + 1, 0];
    }
    byName.set(by, { moves, recent: [...recent, places].slice(-RECENT), latest: places });
  }

  const others = [...byName.values()];
  const isGroup = parties > 2 || others.length > 1;
  const isSmall = countOffers(stakes, others) <= SMALL;
  const isPoll = isGroup && isSmall && stakes.every(({ kind }) => kind === "options");
  const fallback = isGroup ? undefined : others[0] && fallbackOf(stakes, others[0], own);
  const isBlocked = !fallback && others.some(({ latest }) => !isAllowed(stakes, latest));
  binding = binding.filter((places) => isAllowed(stakes, places));
  const tried = isPoll ? all : own;
  return { stakes, others, isSmall, isPoll, fallback, isBlocked, own, binding, tried, movedAt, quietRounds, repeats };
}

/** The share of the way from its first offer to this side's targets that a party had come by some of its offers. */
export function progressOf(stakes: Stake[], { moves: [first] }: Party, offers: Places[]): number {
  const distance = first ? costOf(stakes, first) : 0;
  const nearest = Math.min(distance, ...offers.map((places) => costOf(stakes, places)));
  return distance > 0 ? 1 - nearest / distance : 0;
}
