import { callModel } from "../agents/model/call-model";
import { faultIn, probeOf } from "../agents/model/probe";
import type { AsApp } from "./app-access";
import { chooseModel, modelNotConfigured, withStoredKey } from "./app-model";
import type { ConnectionResult, ModelInput } from "./app.types";
import { BUDGET_SPENT, charge, isBudgetSpent } from "./ledger";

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
  const answer = await callModel(services.outbound, model, probeOf(model), signal);
  if ("usage" in answer) await charge(services.db.prisma, { app, roomId: null, model: model.name, ...answer.usage });
  const fault = faultIn(answer, model);
  if (!fault) return { works: true, message: `${model.name} answered with a valid move.` };
  const { detail, providerMessage } = fault;
  // The provider's message is shown only for the app's own model. For the server's, it is private to the operator.
  return { works: false, message: model.isOwn && providerMessage ? `${detail} It said: ${providerMessage}` : detail };
}
