// How near the talks are to their end. Offers are counted for all parties together, as `maxOffers` counts them.
import { progressOf, type Position } from "./position";
import type { Talks } from "./talks";

/** The plan for a room with no `maxOffers`. With `OVERTIME`, it fits the 100 turns that an app's two sides share. */
const USUAL_OFFERS = 80;
/** It goes on for this many offers more while the others keep moving, and whenever its person has answered it. */
const OVERTIME = 10;
/** It has made its last concession with this many offers to spare, so that both sides can still answer. */
const SPARE = 3;
/** A party has come far once it has moved twice, and covered this share of the way to this side's targets. */
const FAR = 0.25;

export interface Clock {
  /** From 0 at the first offer to 1 when it is time for the last concession. */
  time: number;
  /** The plan has run out, or this is its last chance to make an offer. */
  isEnding: boolean;
  /** Whether the room would take another offer. */
  canOffer: boolean;
  /** It makes no further counter-offer. */
  isOver: boolean;
}

/**
 * One who has come far and then rests has probably finished, so it waits only about as long again as the talks had
 * lasted. One who has hardly begun may only be holding out.
 */
function plannedOffers({ stakes, others, movedAt }: Position): number {
  const hasComeFar = others.every(
    (party) => party.moves.length > 2 && progressOf(stakes, party, [party.latest]) >= FAR,
  );
  return others.length > 0 && hasComeFar ? Math.min(USUAL_OFFERS, 2 * movedAt + OVERTIME) : USUAL_OFFERS;
}

export function clockOf(talks: Talks, position: Position): Clock {
  const { offers, offersLeft, timeLeft, offersThatFit = Infinity, mandateSince = 0, goOns = [] } = talks;
  const made = offers.length;
  const possible = Math.min(offersLeft ?? Infinity, offersThatFit);
  const planned = Math.min(offersLeft ?? plannedOffers(position) - made, possible);
  const left = Math.min(planned, Math.floor((timeLeft ?? 1) * (made + planned)));
  const answeredAt = Math.max(mandateSince, ...goOns);
  const goesOn =
    (position.quietRounds === 0 && planned > -OVERTIME) || (answeredAt > 0 && made < answeredAt + OVERTIME);
  const total = made + planned;
  return {
    time: made === 0 ? 0 : Math.min(1, (total - left) / Math.max(1, total - Math.min(SPARE, total / 4))),
    isEnding: left <= 1,
    canOffer: possible > 0,
    isOver: possible <= 0 || (planned <= 0 && !goesOn),
  };
}
