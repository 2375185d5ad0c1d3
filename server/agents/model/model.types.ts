import type { ModelSettings } from "../../platform/model-settings";

/** `isOwn` marks an app's own model. A user chose its address, so calls to it go through `Outbound`'s checks. */
export type Model = ModelSettings & { isOwn: boolean };

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export const BOUNDS = { timeoutMs: 300_000, maxReplyBytes: 2 * 1024 * 1024 };

export interface Failure {
  /** `busy` is a rate limit. It and `outage` may clear up by waiting, while `refused` will not. */
  kind: "busy" | "outage" | "too_long" | "cut_off" | "refused";
  /** The cause in Parlour's words, because the provider's message may quote the private prompt. */
  detail: string;
  providerMessage?: string;
  retryAfterMs?: number;
}

/** A call that the provider bills. If it was `stopped` early, `text` is empty, so that no partial move is played. */
export interface Answered {
  text: string;
  usage: Usage;
  stopped?: Failure;
}

export type Answer = Answered | { failure: Failure };
