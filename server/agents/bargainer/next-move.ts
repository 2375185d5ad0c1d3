// The bargainer's strategy. It keeps no state, so the same talks always give the same move.
//
// 1. It reads where the talks stand (position.ts), and how near they are to their end (clock.ts).
// 2. It sets a budget: how much worth it is ready to give up now. That is little at first, more when the others
//    concede, and the rest only in the last few rounds (pace.ts).
// 3. It plans the offer within that budget that the others should like best, and prefers one that it has not yet made
//    (plan-offer.ts). No number in it passes a limit, or gives more than the others ask (choices.ts).
// 4. It accepts an offer that is as good as that one. When time is up, it settles for the best that it was offered.
// 5. The last quarter of its room is a reserve, which it uses only while the others move too. Otherwise it stops and
//    asks its person.
import type { Values } from "../../room/terms/terms";
import { RESERVE } from "./choices";
import { clockOf, type Clock } from "./clock";
import { keysPastLimit, worthOf } from "./mandate";
import { allowanceOf, MOST_REPEATS } from "./pace";
import { planOffer } from "./plan-offer";
import { positionOf, timesIn, type Position } from "./position";
import { costOf, ROUNDING, valuesOf, type Places } from "./stakes";
import type { Talks } from "./talks";

export type Move =
  | { kind: "offer"; values: Values }
  | { kind: "accept" }
  /** Its own side's offer stands, and it does not bid against itself. */
  | { kind: "wait" }
  /** For its person alone. `keys` are the terms on which the standing offer is past a limit. */
  | { kind: "stop"; cause: "stalled" | "too_long" | "no_offers_left"; keys: string[] };

/** The others count as still moving if they last moved within this share of the rounds so far. */
const LATELY = 1 / 6;
/** In a poll, it gives up once all that it could offer has been turned down this often. */
const POLL_ROUNDS = 3;

function areMoving({ others, own, quietRounds }: Position): boolean {
  return others.some(({ moves }) => moves.length > 1) && quietRounds <= LATELY * own.length;
}

/** Whether its person has just changed the limits to let in an offer that the others keep making. */
function isLetIn({ offers, mandateSince, goOns = [] }: Talks, { quietRounds }: Position): boolean {
  return quietRounds > 0 && mandateSince === offers.length && goOns.includes(offers.length);
}

/** Whether all that is left is to repeat what has been said many times. */
function isStuck({ isPoll, tried, repeats, quietRounds }: Position, planned: Places): boolean {
  const times = timesIn(tried, planned);
  return isPoll ? times >= POLL_ROUNDS : times > 0 && Math.min(repeats, quietRounds) >= MOST_REPEATS;
}

/** The least worth that it would settle for now, or Infinity while it can still hope for better. */
function settlesFor(talks: Talks, position: Position, clock: Clock, planned: Places): number {
  const { isPoll, tried } = position;
  if (isLetIn(talks, position)) return 0;
  // In a poll, an offer that comes round again may be the only one that suits everyone.
  if (isPoll && [planned, ...tried.slice(-1)].some((offer) => timesIn(tried.slice(0, -1), offer) > 0)) return 0;
  if (clock.time < 1 && !isStuck(position, planned)) return Infinity;
  return areMoving(position) ? 0 : RESERVE;
}

export function nextMove(talks: Talks): Move {
  const { terms, mandate, me, offers } = talks;
  const position = positionOf(talks);
  const { stakes, binding, fallback } = position;
  const clock = clockOf(talks, position);
  const worthOfValues = (values: Values): number => worthOf(terms, mandate, values) ?? -Infinity;
  const worth = (places: Places): number => worthOfValues(valuesOf(stakes, places));
  const offer = (places: Places): Move => ({ kind: "offer", values: valuesOf(stakes, places) });
  const plan = (): Places => planOffer(position, allowanceOf(talks, position, clock));

  const standing = offers.at(-1);
  if (!standing || standing.by === me) {
    if (standing?.byPerson === true || !clock.canOffer) return { kind: "wait" };
    if (fallback && isLetIn(talks, position)) return offer(fallback);
    return standing && worthOfValues(standing.values) >= 0 ? { kind: "wait" } : offer(plan());
  }

  const planned = plan();
  // What it has offered before is good enough too.
  const dearest = binding.toSorted((a, b) => costOf(stakes, b) - costOf(stakes, a))[0] ?? planned;
  const enough = Math.min(worth(planned), worth(dearest), settlesFor(talks, position, clock, planned)) - ROUNDING;
  const offered = worthOfValues(standing.values);
  const hadBetter = fallback && worth(fallback) >= Math.max(enough, offered + ROUNDING);
  if (offered >= enough && (clock.isEnding || !hadBetter)) return { kind: "accept" };
  if (!clock.isOver && hadBetter) return offer(fallback);
  // When its person has just answered, it tries once more before it asks again.
  const isAnswered = [talks.mandateSince, ...(talks.goOns ?? [])].includes(offers.length);
  if (!clock.isOver && (isAnswered || !isStuck(position, planned))) return offer(planned);

  const cause = talks.offersLeft === 0 ? "no_offers_left" : areMoving(position) ? "too_long" : "stalled";
  return { kind: "stop", cause, keys: keysPastLimit(terms, mandate, standing.values) };
}
