import { valueFor, type Term, type Values } from "../../room/terms/terms";
import type { Mandate } from "./mandate";
import type { Stake } from "./stakes";

export interface Offer {
  /** Any name that is the same for all of one party's offers. */
  by: string;
  values: Values;
  /** On this side's own offers: its person wrote it. */
  byPerson?: boolean;
}

/** All that the bargainer knows. Terms, mandate and values have passed their checks. */
export interface Talks {
  terms: readonly Term[];
  mandate: Mandate;
  /** This side's name in `offers`. */
  me: string;
  /** Oldest first. The last one stands. */
  offers: readonly Offer[];
  /** How many offers there were when the mandate was last changed. */
  mandateSince?: number;
  /** How many offers there were at each time that its person told it to go on. */
  goOns?: readonly number[];
}

/** The offers of each other party. */
export function otherSides({ offers, me }: Pick<Talks, "offers" | "me">): Offer[][] {
  const names = new Set(offers.map(({ by }) => by).filter((by) => by !== me));
  return [...names].map((name) => offers.filter(({ by }) => by === name));
}

/** Where this side answered another's offer with its own. Two offers in a row, by anyone, make one round. */
export function roundsSince({ offers, me }: Talks, since: number): number[] {
  return offers.flatMap(({ by }, index) =>
    index >= since && by === me && offers[index - 1]?.by !== me ? [index] : [],
  );
}

export function placeIn(stake: Stake, { values }: Pick<Offer, "values">): number {
  return stake.placeOf(valueFor(stake.term, values));
}
