import { ANSWER_TOKENS, type ModelSettings } from "../../platform/model-settings";
import { failureIn, statusOf, type Reply } from "./reply";

/** The form of request that one model endpoint accepts. */
export interface Dialect {
  capField: "max_tokens" | "max_completion_tokens";
  mostAnswerTokens: number;
  /** `loose` means JSON mode for OpenAI's format, and a forced tool for Anthropic's. `none` relies on the prompt. */
  json: "schema" | "loose" | "none";
}

const MOST_ENDPOINTS = 1000;
const FORMAT =
  /response_format|json_schema|json_object|json mode|structured output|output_config|output_format|tool_choice/i;
const UNKNOWN = /unsupported|not supported|unrecognized|unknown|not permitted|not allowed|instead/i;

const knownDialects = new Map<string, Dialect>();
/** The API key is part of an endpoint's identity, because a gateway may send each key to a different provider. */
const endpointOf = ({ provider, baseUrl, name, apiKey }: ModelSettings): string =>
  JSON.stringify([provider, baseUrl, name, apiKey]);

function defaultDialectFor({ baseUrl }: ModelSettings): Dialect {
  // OpenAI's reasoning models refuse `max_tokens`, which is the only name that some other servers know.
  const isOpenAi = /(?:^|\.)(?:api\.openai|openai\.azure)\.com$/.test(new URL(baseUrl).hostname);
  return { capField: isOpenAi ? "max_completion_tokens" : "max_tokens", mostAnswerTokens: Infinity, json: "schema" };
}

export function dialectOf(model: ModelSettings): Dialect {
  return knownDialects.get(endpointOf(model)) ?? defaultDialectFor(model);
}

export function rememberDialect(model: ModelSettings, dialect: Dialect): void {
  if (knownDialects.size >= MOST_ENDPOINTS) knownDialects.clear();
  knownDialects.set(endpointOf(model), dialect);
}

/** Returns another dialect to try if the reply rejects this one. No change is ever undone, so the retries end. */
export function nextDialect(
  model: ModelSettings,
  dialect: Dialect,
  askedTokens: number,
  reply: Reply,
): Dialect | undefined {
  if (![400, 422].includes(statusOf(reply)) || failureIn(reply)?.kind !== "refused") return undefined;
  const objection = reply.error?.message || reply.text;
  if (/max_(?:completion_|output_?)?tokens/i.test(objection)) {
    const { capField } = dialect;
    if (model.provider !== "anthropic" && UNKNOWN.test(objection) && capField === defaultDialectFor(model).capField) {
      return { ...dialect, capField: capField === "max_tokens" ? "max_completion_tokens" : "max_tokens" };
    }
    // Finds the limit in "the valid range of max_tokens is [1, 8192]", and skips digits within a model's name.
    const limits = (objection.match(/(?<![\w-])\d+(?![\w-])/g) ?? [])
      .map(Number)
      .filter((limit) => limit >= ANSWER_TOKENS.least && limit < askedTokens);
    if (limits.length > 0 && dialect.mostAnswerTokens === Infinity) {
      return { ...dialect, mostAnswerTokens: Math.max(...limits) };
    }
  }
  if (!FORMAT.test(objection) || dialect.json === "none") return undefined;
  return { ...dialect, json: dialect.json === "schema" ? "loose" : "none" };
}
