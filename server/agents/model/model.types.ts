import type { ModelSettings } from "../../platform/model-settings";

/** An app's own model is a user's choice of address, so it is reached through the guarded client. */
export type Model = ModelSettings & { isOwn: boolean };

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export const BOUNDS = { timeoutMs: 300_000, maxReplyBytes: 2 * 1024 * 1024 };

export interface Failure {
  /** `busy` is a rate limit and `outage` may pass too. `refused` will not pass by itself. */
  kind: "busy" | "outage" | "too_long" | "cut_off" | "refused";
  /** In our own words, since a provider's may quote the prompt. */
  detail: string;
  providerMessage?: string;
  retryAfterMs?: number;
}

/** A call that the provider bills. One that was `stopped` short has no text, so that no draft is taken for a move. */
export interface Answered {
  text: string;
  usage: Usage;
  stopped?: Failure;
}

export type Answer = Answered | { failure: Failure };
