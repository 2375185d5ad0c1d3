import { callModel } from "../agents/model/call-model";
import { parseMove } from "../agents/model/move";
import type { AsApp } from "./app-access";
import { chooseModel, modelNotConfigured, withStoredKey } from "./app-model";
import type { ConnectionResult, ModelInput } from "./app.types";
import { BUDGET_SPENT, charge, isBudgetSpent } from "./ledger";

const PROMPT = {
  system: "You are checking a connection. Answer with one JSON object and nothing else.",
  user: 'Answer with {"move": "say", "text": "Hello", "document": "", "options": []}.',
  maxOutputTokens: 1024,
};

/** Asks for one move as a turn would, with settings that need not be saved yet. */
export async function testConnection(
  context: AsApp,
  input: ModelInput,
  signal: AbortSignal | undefined,
): Promise<ConnectionResult> {
  const { services, app } = context;
  const model = chooseModel(services, withStoredKey(context, input));
  if (!model) throw modelNotConfigured();
  if (await isBudgetSpent(services.db.prisma, app)) return { works: false, message: BUDGET_SPENT };
  const answer = await callModel(services.outbound, model, PROMPT, signal);
  if ("failure" in answer) {
    const { detail, providerMessage } = answer.failure;
    // This prompt holds nothing private, but what the server's provider says is the operator's business.
    return { works: false, message: model.isOwn && providerMessage ? `${detail} It said: ${providerMessage}` : detail };
  }
  await charge(services.db.prisma, { app, roomId: null, model: model.name, ...answer.usage });
  return "move" in parseMove(answer.text)
    ? { works: true, message: `${model.name} answered with a valid move.` }
    : { works: false, message: `${model.name} answered, but not with the JSON that was asked for.` };
}
