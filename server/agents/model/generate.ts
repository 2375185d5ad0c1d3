import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, generateText, Output, type LanguageModel } from "ai";
import type { ModelSettings } from "../../platform/model-settings";
import { OutboundRefused } from "../../platform/outbound/outbound";
import { BOUNDS, type Answer, type Failure } from "./model.types";
import { MOVE_SCHEMA } from "./move";
import { BYTES_PER_TOKEN, type Prompt } from "./prompt";

/** No call is this large, and a provider that claims so must not overflow a room's count. */
const MOST_TOKENS = 4_000_000;
const TOO_LONG = /context (?:length|size|window|limit)|context_length|prompt is too long|too many tokens/i;

globalThis.AI_SDK_LOG_WARNINGS = false;

/** Asks for the schema and hands back the raw text, so that a malformed answer is still counted and can be explained. */
const output = {
  ...Output.text(),
  responseFormat: Promise.resolve({ type: "json", name: "move", schema: MOVE_SCHEMA } as const),
};

function languageModelOf({ provider, baseUrl, name, apiKey }: ModelSettings, send: typeof fetch): LanguageModel {
  const connection = { baseURL: baseUrl, fetch: send };
  // Without a key of its own, the provider would send the one in the server's ANTHROPIC_API_KEY.
  if (provider === "anthropic") return createAnthropic({ ...connection, apiKey: apiKey ?? "" })(name);
  // OpenAI's reasoning models refuse `max_tokens`, which is the only name that some other servers know.
  const isOpenAi = /(?:^|\.)(?:api\.openai|openai\.azure)\.com$/.test(new URL(baseUrl).hostname);
  return createOpenAICompatible({
    ...connection,
    name: "model",
    apiKey,
    supportsStructuredOutputs: true,
    transformRequestBody: ({ max_tokens: most, ...body }: Record<string, unknown>) => ({
      ...body,
      [isOpenAi ? "max_completion_tokens" : "max_tokens"]: most,
    }),
  })(name);
}

/** `Retry-After` is a number of seconds or a date. */
function delayIn(header: string | undefined): number | undefined {
  if (!header) return undefined;
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return ms > 0 ? ms : undefined;
}

function failureOf(error: unknown): Failure {
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof OutboundRefused) return { kind: "refused", detail: `The call was stopped. ${cause.message}` };
  }
  if (!APICallError.isInstance(error) || error.statusCode === undefined) {
    return { kind: "outage", detail: "The model could not be reached, or did not answer in time." };
  }
  const { statusCode: status, message, responseBody = "", responseHeaders } = error;
  if (status < 300)
    return { kind: "outage", detail: "The model's server answered in a format that is not its provider's." };
  const failure = {
    detail: `The model's server answered with status ${status}.`,
    providerMessage: message.slice(0, 300),
    retryAfterMs: delayIn(responseHeaders?.["retry-after"]),
  };
  if (status === 429) return { ...failure, kind: "busy" };
  if (status === 413 || TOO_LONG.test(responseBody)) {
    return { ...failure, kind: "too_long", detail: "The prompt does not fit the model's context window." };
  }
  return { ...failure, kind: error.isRetryable ? "outage" : "refused" };
}

/** A server that reports no usage is charged by size, so that the budget still holds. */
function tokensOf(reported: number | undefined, text: string): number {
  const tokens = reported && reported > 0 ? reported : Buffer.byteLength(text) / BYTES_PER_TOKEN;
  return Math.min(Math.ceil(tokens), MOST_TOKENS);
}

/** Makes one call. The SDK's errors hold the whole prompt, so none gets past this function. */
export async function generate(
  model: ModelSettings,
  send: typeof fetch,
  { system, user, maxOutputTokens }: Prompt,
  abortSignal: AbortSignal | undefined,
): Promise<Answer> {
  try {
    const { text, usage } = await generateText({
      model: languageModelOf(model, send),
      system,
      prompt: user,
      output,
      maxOutputTokens,
      abortSignal,
      timeout: BOUNDS.timeoutMs,
      // Retries are the turn's, where they survive a restart.
      maxRetries: 0,
    });
    const inputTokens = tokensOf(usage.inputTokens, system + user);
    return { text, usage: { inputTokens, outputTokens: tokensOf(usage.outputTokens, text) } };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}
