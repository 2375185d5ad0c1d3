import { randomUUID } from "node:crypto";
import type { ModelSettings } from "../../platform/model-settings";
import type { VoiceContext } from "../voice-context";
import type { Answer, Failure } from "./model.types";
import { parseMove } from "./move";
import { promptOf, type Prompt } from "./prompt";

/** These refuse a prompt that is too long, so filler would only cost money. */
const NEVER_CUTS = /(?:^|\.)(?:(?:anthropic|openai|azure|deepseek|googleapis)\.com|openrouter\.ai)$/;
/** Enough to overflow the windows that servers start with, of up to 8,192 tokens. */
const MOST_FILLER_TOKENS = 10_000;
const MOVE_TOKENS = 1200;
/** No window is this small: a server that reports less does not count the whole prompt. */
const LEAST_CREDIBLE_TOKENS = 1000;
/** Each is at least one token for any model. */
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
  otherAgentIsDone: false,
  turnsLeft: 10,
  mayDisclose: false,
  correction: null,
};

function fillerTokensFor({ baseUrl, contextTokens }: ModelSettings): number {
  if (NEVER_CUTS.test(new URL(baseUrl).hostname)) return 0;
  return Math.min(MOST_FILLER_TOKENS, Math.floor(contextTokens * 0.75) - MOVE_TOKENS);
}

/** The first turn of a small room, made long enough that a server which cuts prompts shows it in its count. */
export function probeOf(model: ModelSettings): Prompt {
  const tokens = fillerTokensFor(model);
  const prompt = promptOf(ROOM, { ...model, contextTokens: model.contextTokens - tokens }, 0);
  const filler = Array.from({ length: tokens }, (_, index) => FILLER[index % FILLER.length]).join(" ");
  // The id keeps the filler out of a cache, whose tokens some servers do not count.
  return { ...prompt, user: `Ignore this line: ${randomUUID()} ${filler}\n\nThe room:\n${prompt.user}` };
}

/** What the answer to a probe shows to be wrong, if anything. */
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
