import { ANSWER_TOKENS, type ModelSettings } from "../../platform/model-settings";
import { failureIn, statusOf, type Reply } from "./reply";

/** How one endpoint wants to be asked. */
export interface Dialect {
  capField: "max_tokens" | "max_completion_tokens";
  mostAnswerTokens: number;
  /** `loose` is JSON mode in OpenAI's format, and a forced tool in Anthropic's. With `none`, only the prompt asks. */
  json: "schema" | "loose" | "none";
}

const MOST_ENDPOINTS = 1000;
const FORMAT =
  /response_format|json_schema|json_object|json mode|structured output|output_config|output_format|tool_choice/i;
const UNKNOWN = /unsupported|not supported|unrecognized|unknown|not permitted|not allowed|instead/i;

const learnt = new Map<string, Dialect>();
/** Behind a gateway, each key may lead to another provider. */
const endpointOf = ({ provider, baseUrl, name, apiKey }: ModelSettings): string =>
  JSON.stringify([provider, baseUrl, name, apiKey]);

function usualFor({ baseUrl }: ModelSettings): Dialect {
  // OpenAI's reasoning models refuse `max_tokens`, which is the only name that some other servers know.
  const isOpenAi = /(?:^|\.)(?:api\.openai|openai\.azure)\.com$/.test(new URL(baseUrl).hostname);
  return { capField: isOpenAi ? "max_completion_tokens" : "max_tokens", mostAnswerTokens: Infinity, json: "schema" };
}

export function dialectOf(model: ModelSettings): Dialect {
  return learnt.get(endpointOf(model)) ?? usualFor(model);
}

export function rememberDialect(model: ModelSettings, dialect: Dialect): void {
  if (learnt.size >= MOST_ENDPOINTS) learnt.clear();
  learnt.set(endpointOf(model), dialect);
}

/** Another way to ask, if the reply objects to this one. Each step is taken one way only, so they come to an end. */
export function adapted(
  model: ModelSettings,
  dialect: Dialect,
  askedTokens: number,
  reply: Reply,
): Dialect | undefined {
  if (![400, 422].includes(statusOf(reply)) || failureIn(reply)?.kind !== "refused") return undefined;
  const objection = reply.error?.message || reply.text;
  if (/max_(?:completion_|output_?)?tokens/i.test(objection)) {
    const { capField } = dialect;
    if (model.provider !== "anthropic" && UNKNOWN.test(objection) && capField === usualFor(model).capField) {
      return { ...dialect, capField: capField === "max_tokens" ? "max_completion_tokens" : "max_tokens" };
    }
    // As in "the valid range of max_tokens is [1, 8192]". Digits within a model's name are no limit.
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
