import type { Transaction } from "../platform/database/database";
import type { Services } from "../room/services";
import { modelOf } from "../apps/app-model";
import { BUDGET_SPENT, charge, isBudgetSpent } from "../apps/ledger";
import { reviseNegotiation } from "../apps/rooms/change-negotiation";
import { loadHostedRoom, sideAt, type Side } from "../apps/rooms/hosted-room";
import type { Negotiation } from "../apps/rooms/negotiation";
import { callModel, type Failure } from "./model/call-model";
import { parseMove } from "./model/move";
import { holdMove, playMove } from "./play-move";
import { leakIn } from "./privacy/privacy-check";
import { promptOf } from "./model/prompt";
import { contextOf, type SideContext } from "./side-context";
import type { Claim } from "./turn-claims";

/** How many failed calls in a row end a turn, by the kind of the last. */
const ATTEMPTS = { malformed: 4, busy: 10, outage: 5, too_long: 6, refused: 1 };
const FIRST_DELAY_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;
/** A room that would have to wait longer is stuck, so that its app hears of it. */
const LONGEST_WAIT_MS = 3_600_000;

type Outcome = (negotiation: Negotiation) => void;

function afterFailure({ kind, detail, retryAfterMs = 0 }: Failure): Outcome {
  return (negotiation) => {
    const { halvings } = negotiation.room;
    const failures = negotiation.room.failures + 1;
    const backoffMs = Math.min(FIRST_DELAY_MS * 2 ** (failures - 1), LONGEST_BACKOFF_MS);
    if (failures >= ATTEMPTS[kind] || retryAfterMs > LONGEST_WAIT_MS) negotiation.stick("model_failed", detail);
    else if (kind === "too_long") negotiation.retry({ failures, halvings: halvings + 1 });
    else negotiation.retry({ failures }, Math.max(backoffMs, retryAfterMs));
  };
}

function afterMalformed(correction: string): Outcome {
  return (negotiation) => {
    const failures = negotiation.room.failures + 1;
    if (failures < ATTEMPTS.malformed) negotiation.retry({ failures, correction });
    else negotiation.stick("model_failed", `The model gave no valid move in ${failures} attempts.`);
  };
}

function afterAnswer(text: string, side: Side, context: SideContext): Outcome {
  const parsed = parseMove(text);
  if ("problem" in parsed) return afterMalformed(parsed.problem);
  const { move } = parsed;
  if (move.kind === "done" && !context.document) return afterMalformed("There is no document yet. Write one first.");
  const leak = leakIn(move, context);
  return (negotiation) => (leak ? holdMove(negotiation, side, leak) : playMove(negotiation, side, move));
}

/** A side may have written "stop, not at that price" while its agent was thinking. */
async function hasSpokenSince(tx: Transaction, side: Side, { lines }: SideContext): Promise<boolean> {
  const createdAt = { gt: lines.at(-1)?.createdAt };
  return (await tx.cornerLine.count({ where: { sideId: side.id, role: "side", createdAt } })) > 0;
}

async function settle(services: Services, { roomId, claimId }: Claim, outcome: Outcome): Promise<void> {
  await reviseNegotiation(services, roomId, (negotiation) => {
    if (negotiation.room.claimId === claimId) outcome(negotiation);
  });
}

/** A fault of our own counts like an outage, so that no room pays for calls without end. */
export function failTurn(services: Services, claim: Claim): Promise<void> {
  return settle(services, claim, afterFailure({ kind: "outage", detail: "The server failed to take the turn." }));
}

/**
 * Makes one call for the agent whose turn it is. What comes of it, its charge and the next turn are one commit, which
 * counts only while the claim still stands. So a turn that is cut short is taken again, and none is stored twice.
 */
export async function takeTurn(services: Services, claim: Claim, signal: AbortSignal): Promise<void> {
  const { roomId, claimId, appId } = claim;
  const { prisma } = services.db;
  const room = await loadHostedRoom(prisma, roomId);
  const app = await prisma.app.findUnique({ where: { id: appId } });
  if (room?.claimId !== claimId || !app) return;

  const model = modelOf(services, app);
  if (!model) return settle(services, claim, afterFailure({ kind: "refused", detail: "The app has no model." }));
  if (await isBudgetSpent(prisma, app))
    return settle(services, claim, (negotiation) => negotiation.stick("token_budget", BUDGET_SPENT));
  const side = sideAt(room, room.turnOf);
  const context = await contextOf(services, room, side);
  if (!context) return;

  const answer = await callModel(services, model, promptOf(context, model.contextTokens, room.halvings), signal);
  if ("failure" in answer) {
    if (signal.aborted) return;
    services.log.warn({ appId, detail: answer.failure.detail }, "A call to a model failed");
    return settle(services, claim, afterFailure(answer.failure));
  }
  const { text, usage } = answer;
  const outcome = afterAnswer(text, side, context);
  await reviseNegotiation(services, roomId, async (negotiation, tx) => {
    const { inputTokens, outputTokens, claimId: standing } = negotiation.room;
    await charge(tx, { app, roomId, model: model.name, ...usage });
    negotiation.update({
      inputTokens: inputTokens + usage.inputTokens,
      outputTokens: outputTokens + usage.outputTokens,
    });
    if (standing !== claimId) return;
    if (await hasSpokenSince(tx, side, context)) negotiation.retry({});
    else outcome(negotiation);
  });
}
