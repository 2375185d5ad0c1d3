import { quoted } from "../platform/names";
import { otherThan, type Side } from "../apps/rooms/hosted-room";
import type { Negotiation } from "../apps/rooms/negotiation";
import type { Move } from "./model/move";
import type { Leak } from "./privacy/privacy-check";

const HOLDS_BEFORE_ASKING = 3;
const TRY_AGAIN = "try again";
export const ALLOW_ONCE = "allow it once";
export const GIVE_UP = "give up";

const HOLDS = {
  brief: {
    what: "repeated words from the brief",
    advice: "Say it in your own words, and only what the reader needs to know.",
    asking: "held_brief",
    options: [TRY_AGAIN, GIVE_UP],
  },
  secret: {
    what: "stated one of this side's secrets",
    advice: "Leave it out, or choose another figure.",
    asking: "held_secret",
    options: [TRY_AGAIN, ALLOW_ONCE, GIVE_UP],
  },
} as const;

export function giveUp(negotiation: Negotiation, { name }: Side): void {
  negotiation.stick("gave_up", `The agent of ${quoted(name)} gave up.`);
}

/** Nothing of a held move is stored, and the other side learns nothing of it. */
export function holdMove(negotiation: Negotiation, side: Side, leak: Leak): void {
  const { what, advice, asking, options } = HOLDS[leak];
  const holds = negotiation.room.holds + 1;
  if (holds >= HOLDS_BEFORE_ASKING) {
    const question = `Your agent's move was held back ${holds} times, last because it ${what}. How should it go on?`;
    negotiation.ask(side, asking, question, [...options]);
    return;
  }
  negotiation.writeInCorner(side, "system", `A move was held back because it ${what}.`);
  negotiation.retry({ holds, correction: `It was held back, unseen, because it ${what}. ${advice}` });
}

export function playMove(negotiation: Negotiation, side: Side, { kind, text, document, options }: Move): void {
  const { room } = negotiation;
  const other = otherThan(room, side);
  negotiation.update({ turns: room.turns + 1 });
  if (kind === "ask_my_side") {
    negotiation.ask(side, "agent", text, options);
    return;
  }
  if (kind === "give_up") {
    if (text) negotiation.writeInCorner(side, "agent", text);
    giveUp(negotiation, side);
    return;
  }
  if (text) negotiation.say(side, text);
  // Writing the same text again must not cost the sides their approvals.
  if (document && document !== room.documentText) negotiation.writeDocument(side, document);
  negotiation.update({ doneBy: kind === "done" ? [...new Set([...room.doneBy, side.position])] : [] });
  if (negotiation.room.doneBy.includes(other.position)) negotiation.askForApproval();
  else negotiation.giveTurn(other);
}
