// What the bargainer says and writes with no model. None of it holds a mandate's number.
import { showValue } from "../../room/terms/term-text";
import { entryOf, type Term, type Values } from "../../room/terms/terms";
import type { Move } from "./next-move";
import type { Talks } from "./talks";

const list = new Intl.ListFormat("en-GB");

function spell(terms: readonly Term[], values: Values): string {
  return list.format(terms.map((term) => `${term.key} at ${showValue(term, values)}`));
}

function offerSentence({ terms, offers, me }: Omit<Talks, "mandate">, values: Values): string {
  const before = offers.findLast(({ by }) => by === me)?.values;
  if (!before) return `I offer ${spell(terms, values)}.`;
  const moved = terms.filter(({ key }) => entryOf(before, key) !== entryOf(values, key));
  if (moved.length === 0) return `I stay with ${spell(terms, values)}.`;
  return `I now offer ${spell(moved, values)}${moved.length < terms.length ? ", and the rest as I did before" : ""}.`;
}

/** What it tells the room of a move that it is about to make. A stop sounds the same whatever its cause. */
export function plainSentence(talks: Omit<Talks, "mandate">, move: Move): string {
  if (move.kind === "offer") return offerSentence(talks, move.values);
  if (move.kind === "stop") return "We have not found a deal, so I am asking my person how to go on.";
  const standing = talks.offers.at(-1);
  return move.kind === "accept" && standing
    ? `I can accept ${spell(talks.terms, standing.values)}.`
    : "My offer stands.";
}

const CAUSES = {
  stalled: "The talks have stopped moving.",
  too_long: "These talks have gone on for a long time.",
  no_offers_left: "This room allows no more offers.",
};

/** What it asks its person, in private, when it has stopped. */
export function plainQuestion({ cause, keys }: Extract<Move, { kind: "stop" }>): string {
  const otherwise = cause === "no_offers_left" ? "give up" : "tell me to go on";
  return keys.length > 0
    ? `${CAUSES[cause]} Their offer is past your limit on ${list.format(keys)}. You can change your mandate, or ${otherwise}.`
    : `${CAUSES[cause]} Their offer is within your limits, but short of what I hoped for. You can approve it, or ${otherwise}.`;
}
