import { worthOf, type Mandate } from "../../server/agents/bargainer/mandate";
import { nextMove, type Move } from "../../server/agents/bargainer/next-move";
import type { Offer, Talks } from "../../server/agents/bargainer/talks";
import { checkValues, type Values } from "../../server/room/terms/terms";
import type { Problem } from "./problems";

export type Player = (talks: Talks) => Move;

export interface Outcome {
  offers: Offer[];
  deal?: Values;
  /** The bargainer's offers and approvals that were past one of its limits. */
  breaches: number;
}

/** The bargainer, named "0" and with the first mandate, takes turns with `opponent` until one accepts or stops. */
export function play({ terms, mandates }: Problem, opponent: Player, opens: boolean): Outcome {
  const outcome: Outcome = { offers: [], breaches: 0 };
  const { offers } = outcome;
  for (let side = opens ? 0 : 1; ; side = 1 - side) {
    const [player, mandate]: [Player, Mandate] = side === 0 ? [nextMove, mandates[0]] : [opponent, mandates[1]];
    const move = player({ terms, mandate, me: String(side), offers });
    const values = move.kind === "offer" ? move.values : move.kind === "accept" ? offers.at(-1)?.values : undefined;
    if (!values) return outcome;
    if (player === nextMove && worthOf(terms, mandate, values) === null) outcome.breaches++;
    if (move.kind === "accept") return { ...outcome, deal: values };
    offers.push({ by: String(side), values: checkValues(terms, values) });
  }
}
