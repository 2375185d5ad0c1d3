import type { Term, Values } from "../../room/terms/terms";
import type { Mandate } from "./mandate";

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
  /** How many parties have to agree, this one included. By default, those that have made offers. */
  parties?: number;
  /** How many more offers all parties together may make, or null in a room with no `maxOffers`. */
  offersLeft?: number | null;
  /** The share of the time from the room's opening to its deadline that is left, or null with no deadline. */
  timeLeft?: number | null;
  /** About how many more offers fit within the room's quotas and this seat's turns. */
  offersThatFit?: number;
  /** How many offers there were when the mandate was last changed. */
  mandateSince?: number;
  /**
   * How many offers there were at each time that its person told it to go on. A new mandate that lets in the others'
   * latest offer, which the old one ruled out, is listed too.
   */
  goOns?: readonly number[];
}
