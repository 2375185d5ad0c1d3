import type { Services } from "../../room/services";
import type { Model } from "../../apps/app-model";
import type { Usage } from "../../apps/ledger";
import type { Prompt } from "./prompt";

export const BOUNDS = { timeoutMs: 300_000, maxReplyBytes: 2 * 1024 * 1024 };

export interface Failure {
  /** `busy` is a rate limit and `outage` may pass too. `refused` will not pass by itself. */
  kind: "busy" | "outage" | "too_long" | "refused";
  /** In our own words, since a provider's may quote the prompt. */
  detail: string;
  providerMessage?: string;
  retryAfterMs?: number;
}

export type Answer = { text: string; usage: Usage } | { failure: Failure };

/** The SDK is loaded by the first call, so that a server with no hosted agents never pays for it. */
export async function callModel(
  services: Services,
  model: Model,
  prompt: Prompt,
  signal: AbortSignal | undefined,
): Promise<Answer> {
  const { generate } = await import("./generate");
  return generate(model, model.isOwn ? services.outbound.fetchWithin(BOUNDS) : fetch, prompt, signal);
}
