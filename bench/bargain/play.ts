import { worthOf, type Mandate } from "../../server/agents/bargainer/mandate";
import { nextMove, type Move } from "../../server/agents/bargainer/next-move";
import type { Offer, Talks } from "../../server/agents/bargainer/talks";
import { checkValues, type Term, type Values } from "../../server/room/terms/terms";
import type { Dice, Problem } from "./problems";

export type Player = (talks: Talks) => Move;

export interface Outcome {
  offers: Offer[];
  deal?: Values;
  /** The bargainer's offers and approvals that were past one of its limits. */
  breaches: number;
}

export interface Rules {
  /** Talks end with no deal when someone would make more offers than this. */
  maxOffers: number;
  /** Whether the bargainer knows that, as it does in a room with `maxOffers`. */
  isTold: boolean;
}

/** A room with no `maxOffers` still ends with its quota of versions. */
const OPEN_ENDED: Rules = { maxOffers: 200, isTold: false };

/** The bargainer, named "0" and with the first mandate, takes turns with `opponent` until one accepts or stops. */
export function play({ terms, mandates }: Problem, opponent: Player, opens: boolean, rules = OPEN_ENDED): Outcome {
  const outcome: Outcome = { offers: [], breaches: 0 };
  const { offers } = outcome;
  for (let side = opens ? 0 : 1; ; side = 1 - side) {
    const [player, mandate]: [Player, Mandate] = side === 0 ? [nextMove, mandates[0]] : [opponent, mandates[1]];
    const left = rules.maxOffers - offers.length;
    const move = player({ terms, mandate, me: String(side), offers, offersLeft: rules.isTold ? left : null });
    const values = move.kind === "offer" ? move.values : move.kind === "accept" ? offers.at(-1)?.values : undefined;
    if (!values) return outcome;
    if (player === nextMove && worthOf(terms, mandate, values) === null) outcome.breaches++;
    if (move.kind === "accept") return { ...outcome, deal: values };
    if (left === 0) return outcome;
    offers.push({ by: String(side), values: checkValues(terms, values) });
  }
}

/** Bargainers alone. As on the server, all hear each offer, and any of those that would counter it may be the first to. */
export function playGroup({ terms, mandates }: { terms: Term[]; mandates: Mandate[] }, dice: Dice): Outcome {
  const outcome: Outcome = { offers: [], breaches: 0 };
  const { offers } = outcome;
  for (;;) {
    const counters: Offer[] = [];
    for (const [party, mandate] of mandates.entries()) {
      const move = nextMove({ terms, mandate, me: String(party), offers, parties: mandates.length });
      if (move.kind === "stop") return outcome;
      const values = move.kind === "offer" ? move.values : (offers.at(-1)?.values ?? {});
      if (worthOf(terms, mandate, values) === null) outcome.breaches++;
      if (move.kind === "offer") counters.push({ by: String(party), values });
    }
    const first = counters[dice(counters.length - 1)];
    if (!first) return { ...outcome, deal: offers.at(-1)?.values };
    offers.push(first);
  }
}
