import type { Model } from "../agents/model/model.types";
import { ANSWER_TOKENS, type ModelSettings } from "../platform/model-settings";
import { Refusal } from "../platform/refusal";
import type { Uses } from "../room/services";
import type { App, AsApp } from "./app-access";
import type { ModelInput } from "./app.types";
import { changeApp } from "./change-app";

export function ownModelOf({ keyring }: Uses<"keyring">, { encryptedModel }: App): ModelSettings | null {
  if (encryptedModel === null) return null;
  // The cap on an answer is optional in stored settings.
  const stored = JSON.parse(keyring.decrypt(encryptedModel)) as Omit<ModelSettings, "answerTokens">;
  return { answerTokens: ANSWER_TOKENS.usual, ...stored };
}

export function chooseModel({ config }: Uses<"config">, own: ModelSettings | null): Model | null {
  if (own) return { ...own, isOwn: true };
  return config.model ? { ...config.model, isOwn: false } : null;
}

export function modelOf(services: Uses<"config" | "keyring">, app: App): Model | null {
  return chooseModel(services, ownModelOf(services, app));
}

export function modelNotConfigured(): Refusal {
  return new Refusal(
    "model_not_configured",
    "This app has no model. Set one on its page in the dashboard, or start the server with MODEL_NAME, " +
      "MODEL_BASE_URL and, as the provider needs them, MODEL_PROVIDER and MODEL_API_KEY.",
  );
}

/** Reuses the stored API key only for the same address. Otherwise whoever typed a new address could capture the key. */
export function withStoredKey({ services, app }: AsApp, input: ModelInput): ModelSettings | null {
  if (!input) return null;
  services.outbound.refuseIfBarred(new URL(input.baseUrl), "model.baseUrl");
  const stored = ownModelOf(services, app);
  const apiKey = input.apiKey ?? (stored?.baseUrl === input.baseUrl ? stored.apiKey : undefined);
  return { ...input, apiKey: apiKey || undefined };
}

/** Open rooms use the new model from their next turn. */
export async function setModel(context: AsApp, input: ModelInput): Promise<void> {
  const model = withStoredKey(context, input);
  const encryptedModel = model && context.services.keyring.encrypt(JSON.stringify(model));
  await changeApp(context, "model_set", (tx) =>
    tx.app.updateMany({ where: { id: context.app.id }, data: { encryptedModel } }),
  );
}
