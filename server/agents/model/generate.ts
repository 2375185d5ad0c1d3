import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, Output, type LanguageModel } from "ai";
import type { ModelSettings } from "../../platform/model-settings";
import { OutboundRefused } from "../../platform/outbound/outbound";
import { nextDialect, dialectOf, rememberDialect, type Dialect } from "./dialect";
import { afterThoughts, endsAsJson } from "./json-in";
import { BOUNDS, type Answer, type Failure } from "./model.types";
import { MOVE_SCHEMA } from "./move";
import { BYTES_PER_TOKEN, type Prompt } from "./prompt";
import { CUT_OFF, failureIn, readReply, statusOf, usageIn, type Reply } from "./reply";

/** Caps the usage that a provider reports, so that a false figure cannot overflow a room's count. */
const MOST_TOKENS = 4_000_000;
const UNKNOWN_FORMAT: Failure = {
  kind: "outage",
  detail: "The model's server answered in a format that is not its provider's.",
};

globalThis.AI_SDK_LOG_WARNINGS = false;

/** Requests the schema but returns raw text, so that a malformed answer can still be charged and explained. */
const output = {
  ...Output.text(),
  responseFormat: Promise.resolve({ type: "json", name: "move", schema: MOVE_SCHEMA } as const),
};

function languageModelOf(model: ModelSettings, { capField, json }: Dialect, send: typeof fetch): LanguageModel {
  const { provider, baseUrl, name, apiKey } = model;
  const connection = { baseURL: baseUrl, fetch: send };
  // Without a key of its own, the provider would send the one in the server's ANTHROPIC_API_KEY.
  if (provider === "anthropic") return createAnthropic({ ...connection, apiKey: apiKey ?? "" })(name);
  return createOpenAICompatible({
    ...connection,
    name: "model",
    apiKey,
    supportsStructuredOutputs: json === "schema",
    transformRequestBody: ({ max_tokens: most, ...body }: Record<string, unknown>) => ({ ...body, [capField]: most }),
  })(name);
}

function failureToReach(error: unknown): Failure {
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof OutboundRefused) return { kind: "refused", detail: `The call was stopped. ${cause.message}` };
  }
  return { kind: "outage", detail: "The model could not be reached, or did not answer in time." };
}

interface Exchange {
  reply: Reply;
  /** Missing where the SDK could not read the reply. */
  written?: { text: string; thoughts: string };
}

/** Sends one request. It never throws, because the SDK's errors contain the whole private prompt. */
async function exchange(
  model: ModelSettings,
  dialect: Dialect,
  send: typeof fetch,
  { system, user, maxOutputTokens }: Prompt,
  abortSignal: AbortSignal | undefined,
): Promise<Exchange | { failure: Failure }> {
  let reply: Reply | undefined;
  const sendAndKeep: typeof fetch = async (...request) => {
    const response = await send(...request);
    reply = await readReply(response);
    return response;
  };
  try {
    const { text, reasoningText: thoughts = "" } = await generateText({
      model: languageModelOf(model, dialect, sendAndKeep),
      system,
      prompt: user,
      output: dialect.json === "none" ? undefined : output,
      providerOptions: dialect.json === "loose" ? { anthropic: { structuredOutputMode: "jsonTool" } } : undefined,
      maxOutputTokens,
      abortSignal,
      timeout: BOUNDS.timeoutMs,
      // The turn does the retrying, because its retries are stored and survive a restart.
      maxRetries: 0,
    });
    return reply ? { reply, written: { text, thoughts } } : { failure: UNKNOWN_FORMAT };
  } catch (error) {
    return reply ? { reply } : { failure: failureToReach(error) };
  }
}

/** A server that reports no usage is charged by size, so that the budget still holds. */
function tokensOf(reported: number, text: string): number {
  return Math.min(Math.ceil(reported || Buffer.byteLength(text) / BYTES_PER_TOKEN), MOST_TOKENS);
}

function answerOf({ reply, written }: Exchange, { system, user }: Prompt): Answer {
  const stopped = failureIn(reply) ?? (written ? undefined : UNKNOWN_FORMAT);
  const reported = usageIn(reply);
  const wasAnswered = reported.inputTokens + reported.outputTokens > 0 || (written && statusOf(reply) < 300);
  if (stopped && !wasAnswered) return { failure: stopped };
  const { text = "", thoughts = "" } = written ?? {};
  const usage = {
    inputTokens: tokensOf(reported.inputTokens, system + user),
    outputTokens: tokensOf(reported.outputTokens, thoughts + text),
  };
  // Some servers return a finished answer as reasoning text, and leave the answer itself empty.
  const said = afterThoughts(!text.trim() && endsAsJson(thoughts) ? thoughts : text);
  return stopped || said === null ? { text: "", usage, stopped: stopped ?? CUT_OFF } : { text: said, usage };
}

/** Gets one answer. If the endpoint rejects the request's form, it finds and remembers a dialect that works. */
export async function generate(
  model: ModelSettings,
  send: typeof fetch,
  prompt: Prompt,
  signal: AbortSignal | undefined,
  dialect = dialectOf(model),
): Promise<Answer> {
  const maxOutputTokens = Math.min(prompt.maxOutputTokens, dialect.mostAnswerTokens);
  const exchanged = await exchange(model, dialect, send, { ...prompt, maxOutputTokens }, signal);
  if ("failure" in exchanged) return exchanged;
  const other = nextDialect(model, dialect, maxOutputTokens, exchanged.reply);
  if (other) return generate(model, send, prompt, signal, other);
  if (statusOf(exchanged.reply) < 300) rememberDialect(model, dialect);
  return answerOf(exchanged, prompt);
}
