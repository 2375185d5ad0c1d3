import { randomUUID } from "node:crypto";
import type { ModelSettings } from "../../platform/model-settings";
import type { VoiceContext } from "../voice-context";
import type { Answer, Failure } from "./model.types";
import { parseMove } from "./move";
import { promptOf, type Prompt } from "./prompt";

/** These providers refuse a long prompt instead of cutting it, so filler would only cost money. */
const NEVER_CUTS = /(?:^|\.)(?:(?:anthropic|openai|azure|deepseek|googleapis)\.com|openrouter\.ai)$/;
/** This is enough to overflow the default context windows of local servers, which hold up to 8,192 tokens. */
const MOST_FILLER_TOKENS = 10_000;
const MOVE_TOKENS = 1200;
/** No context window is this small, so a server that reports fewer tokens is not counting the whole prompt. */
const LEAST_CREDIBLE_TOKENS = 1000;
/** Each of these words is at least one token for any model. */
const FILLER = ["red", "sun", "map", "cup", "oak", "sea", "hat"];

const ROOM: VoiceContext = {
  instructions: "Open the talks with one short sentence.",
  brief: "Buy the bicycle for at most 200.",
  secrets: [],
  name: "Buyer",
  otherName: "Seller",
  others: [{ name: "Seller", voice: "hosted" }],
  goal: "Agree on a price for a used bicycle.",
  goalIsUntrusted: false,
  terms: [],
  lines: [],
  document: null,
  comments: [],
  otherAgentIsDone: false,
  turnsLeft: 10,
  mayDisclose: false,
  correction: null,
};

function fillerTokensFor({ baseUrl, contextTokens }: ModelSettings): number {
  if (NEVER_CUTS.test(new URL(baseUrl).hostname)) return 0;
  return Math.min(MOST_FILLER_TOKENS, Math.floor(contextTokens * 0.75) - MOVE_TOKENS);
}

/** Builds a test prompt: a first turn, padded so that the reported usage shows whether the server cuts long prompts. */
export function probeOf(model: ModelSettings): Prompt {
  const tokens = fillerTokensFor(model);
  const prompt = promptOf(ROOM, { ...model, contextTokens: model.contextTokens - tokens }, 0);
  const filler = Array.from({ length: tokens }, (_, index) => FILLER[index % FILLER.length]).join(" ");
  // The random id prevents a cache hit, because some servers do not count cached tokens.
  return { ...prompt, user: `Ignore this line: ${randomUUID()} ${filler}\n\nThe room:\n${prompt.user}` };
}

/** Returns the problem that the answer to a test prompt reveals, if there is one. */
export function faultIn(answer: Answer, model: ModelSettings): Pick<Failure, "detail" | "providerMessage"> | undefined {
  const smaller = `The model's window is smaller than the setting of ${model.contextTokens.toLocaleString("en")} tokens`;
  if ("failure" in answer) {
    const { failure } = answer;
    return failure.kind === "too_long" ? { ...failure, detail: `${smaller}. Lower the setting.` } : failure;
  }
  const read = answer.usage.inputTokens;
  if (read >= LEAST_CREDIBLE_TOKENS && read < fillerTokensFor(model) * 0.9) {
    return {
      detail:
        `${smaller}: its server cut a longer prompt to ${read.toLocaleString("en")}. ` +
        "Lower the setting, or raise the window (in Ollama, with OLLAMA_CONTEXT_LENGTH).",
    };
  }
  if (answer.stopped || "move" in parseMove(answer.text)) return answer.stopped;
  return { detail: `${model.name} answered, but not with the JSON that was asked for.` };
}
