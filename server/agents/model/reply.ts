import { z } from "zod";
import type { Failure, Usage } from "./model.types";

const lenient = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);
const count = z.number().nonnegative().catch(0);
const word = z.string().catch("");
const error = lenient(
  z.union([
    z.object({ code: z.coerce.string().catch(""), type: word, message: word }),
    z
      .string()
      .min(1)
      .transform((message) => ({ code: "", type: "", message })),
  ]),
);

/** The reply fields, in either provider format, that the SDK drops or loses when it cannot parse a reply. */
const body = z.object({
  error,
  stop_reason: word,
  choices: lenient(z.array(z.object({ error, finish_reason: word, message: lenient(z.object({ refusal: word })) }))),
  usage: lenient(
    z.object({
      prompt_tokens: count,
      completion_tokens: count,
      total_tokens: count,
      completion_tokens_details: lenient(z.object({ reasoning_tokens: count })),
      input_tokens: count,
      cache_creation_input_tokens: count,
      cache_read_input_tokens: count,
      output_tokens: count,
    }),
  ),
});

/** A provider's reply as it came. Its text may quote the prompt. */
export interface Reply extends Partial<z.infer<typeof body>> {
  status: number;
  retryAfter: string | null;
  text: string;
}

export async function readReply(response: Response): Promise<Reply> {
  const text = await response.clone().text();
  const reply = { status: response.status, retryAfter: response.headers.get("retry-after"), text };
  try {
    // Gemini puts its error in a list.
    return { ...reply, ...body.parse([JSON.parse(text)].flat()[0]) };
  } catch {
    return reply;
  }
}

const TOO_LONG = /context (?:length|size|window|limit)|context_length|prompt is too long|too many tokens/i;
/** "Billing" alone does not match, because Gemini and others also use that word for a temporary rate limit. */
const UNPAID =
  /insufficient[_ ](?:quota|balance|credits)|billing_(?:error|hard_limit|not_active)|credit balance is too low/i;
const FLAGGED = /content_filter|content_policy|invalid_prompt|flagged/i;
const STATUS_OF_TYPE: Record<string, number> = {
  rate_limit_error: 429,
  rate_limit_exceeded: 429,
  overloaded_error: 529,
};

export const CUT_OFF: Failure = {
  kind: "cut_off",
  detail: "The model's answer was cut off at its token limit. Raise the longest answer or the context window.",
};
const FILTERED: Failure = { kind: "refused", detail: "The provider's content filter stopped the call." };
const DECLINED: Failure = { kind: "refused", detail: "The model refused to answer." };

/** `Retry-After` is a number of seconds or a date. */
export function delayIn(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return ms > 0 ? ms : undefined;
}

/** Returns the real status. A gateway that has already sent 200 reports a later error in the body. */
export function statusOf({ status, error, choices }: Reply): number {
  const inBody = error ?? choices?.[0]?.error;
  if (status >= 300 || !inBody) return status;
  const { code, type } = inBody;
  if (/^[45]\d\d$/.test(code)) return Number(code);
  return Object.entries(STATUS_OF_TYPE).find(([name]) => name === code || name === type)?.[1] ?? 502;
}

function errorIn(reply: Reply, status: number): Failure {
  const detail = `The model's server answered with status ${status}.`;
  if (status === 402 || UNPAID.test(reply.text)) {
    return {
      kind: "refused",
      detail: "The model's provider has no credit or quota left for this key. Check its billing.",
    };
  }
  if (status === 429) return { kind: "busy", detail };
  if (status === 413 || TOO_LONG.test(reply.text)) {
    return { kind: "too_long", detail: "The prompt does not fit the model's context window." };
  }
  if ([400, 403].includes(status) && FLAGGED.test(reply.text)) return FILTERED;
  return { kind: status >= 500 || [408, 409].includes(status) ? "outage" : "refused", detail };
}

/** Returns the failure that a reply reports, if there is one. */
export function failureIn(reply: Reply): Failure | undefined {
  const status = statusOf(reply);
  const choice = reply.choices?.[0];
  if (status >= 300) {
    const providerMessage = (reply.error ?? choice?.error)?.message.slice(0, 300);
    return { ...errorIn(reply, status), providerMessage, retryAfterMs: delayIn(reply.retryAfter) };
  }
  const reason = (choice?.finish_reason ?? reply.stop_reason ?? "").toLowerCase();
  if (reason === "refusal" || choice?.message?.refusal) return DECLINED;
  if (/content_filter|safety|prohibited|recitation|sensitive|guardrail/.test(reason)) return FILTERED;
  if (/length|max_tokens|context_window/.test(reason)) return CUT_OFF;
  if (/error|abort|insufficient_system_resource/.test(reason)) {
    return { kind: "outage", detail: "The model's server broke off its answer." };
  }
  return undefined;
}

/** Returns zeros if no usage is reported. Gemini and xAI count reasoning in the total but not in the completion. */
export function usageIn({ usage }: Reply): Usage {
  if (!usage) return { inputTokens: 0, outputTokens: 0 };
  const { prompt_tokens: prompt, completion_tokens: completion, total_tokens: total } = usage;
  const thinking = usage.completion_tokens_details?.reasoning_tokens ?? 0;
  const inputTokens = prompt || usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens;
  const written = thinking > completion ? completion + thinking : completion;
  return { inputTokens, outputTokens: Math.max(written, usage.output_tokens, inputTokens && total - inputTokens) };
}
