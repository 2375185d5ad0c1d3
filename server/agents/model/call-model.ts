import { Outbound } from "../../platform/outbound/outbound";
import { BOUNDS, type Answer, type Model } from "./model.types";
import type { Prompt } from "./prompt";

/** The SDK is loaded by the first call, so that a server with no hosted agents never pays for it. */
export async function callModel(
  outbound: Outbound,
  model: Model,
  prompt: Prompt,
  signal: AbortSignal | undefined,
): Promise<Answer> {
  const { generate } = await import("./generate");
  return generate(model, model.isOwn ? outbound.fetchWithin(BOUNDS) : fetch, prompt, signal);
}
