import { createHmac } from "node:crypto";
import { unescape } from "node:querystring";
import type { WebhookEndpoint } from "../platform/database/generated/client";
import { OutboundRefused } from "../platform/outbound/outbound";
import type { Uses } from "../room/services";
import type { Outcome } from "./attempts";
import { WEBHOOK_TIMES } from "./limits";
import { meansBackOff, meansBadMessage, meansGone, type HttpFormat } from "./receivers";
import { overlappingIn, targetOf, type Target } from "./target";

/** What one attempt posts. */
export interface Content {
  body: string | Uint8Array<ArrayBuffer>;
  headers: Record<string, string>;
  /** Parameters to add to the URL. */
  query?: Record<string, string>;
  /** Rewrites the URL's path. */
  pathFrom?: (path: string) => string;
}

export function jsonContent(payload: object): Content & { body: string } {
  return { body: JSON.stringify(payload), headers: { "content-type": "application/json" } };
}

const REPLY_BYTES = 64 * 1024;

const CAUSES: Record<string, string> = {
  ENOTFOUND: "The host name was not found.",
  EAI_AGAIN: "The host name could not be looked up.",
  ECONNREFUSED: "The connection was refused.",
  ECONNRESET: "The connection was reset.",
  UND_ERR_SOCKET: "The connection closed before a reply.",
};

function signatures(target: Target, eventId: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const earlier = overlappingIn(target).map(({ secret }) => secret);
  const sign = (secret: string, text: string): Buffer =>
    createHmac("sha256", Buffer.from(secret, "base64url")).update(text).digest();
  const plain = (secret: string): string => `v1=${sign(secret, `${timestamp}.${body}`).toString("hex")}`;
  const standard = (secret: string): string =>
    `v1,${sign(secret, `${eventId}.${timestamp}.${body}`).toString("base64")}`;
  return {
    "x-msg-timestamp": timestamp,
    // Receivers compare this header as a whole, so earlier secrets' signatures go in another.
    "x-msg-signature": plain(target.secret),
    ...(earlier.length > 0 && { "x-msg-previous-signature": earlier.map(plain).join(" ") }),
    "webhook-id": eventId,
    "webhook-timestamp": timestamp,
    "webhook-signature": [target.secret, ...earlier].map(standard).join(" "),
  };
}

export function signedContent(target: Target, eventId: string, payload: object): Content {
  const { body, headers } = jsonContent(payload);
  return { body, headers: { ...headers, ...signatures(target, eventId, body) } };
}

/** `Retry-After` is a number of seconds, or a date in GMT. */
function delayIn(header: string | null): number | undefined {
  const value = header?.trim() ?? "";
  const date = /^[a-z]{3}/i.test(value) ? Date.parse(value.replace(/( GMT)?$/, " GMT")) : NaN;
  const ms = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : date - Date.now();
  return Number.isNaN(ms) ? undefined : Math.min(Math.max(0, ms), WEBHOOK_TIMES.retryWindowMs);
}

function outcomeOfReply(format: HttpFormat, { status, headers }: Response): Outcome {
  if (status < 300) return { failure_category: null, status_code: status, cause: null };
  if (status < 400) return { failure_category: "redirect", status_code: status, cause: "Redirects are not followed." };
  const failed = { failure_category: "http_status", status_code: status } as const;
  if (meansGone(format, status)) {
    return { ...failed, ends: "endpoint", cause: "The receiver wants no more, so nothing more is sent." };
  }
  if (meansBadMessage(format, status))
    return { ...failed, ends: "delivery", cause: "The receiver refused this message." };
  const retryAfterMs = delayIn(headers.get("retry-after"));
  return retryAfterMs === undefined
    ? { ...failed, backsOff: meansBackOff(format, status), cause: "The receiver answered with an error." }
    : { ...failed, retryAfterMs, cause: `The receiver asked for a pause of ${Math.round(retryAfterMs / 1000)} s.` };
}

/** An error's own message may quote the URL, so only its code is passed on. */
function outcomeOfError({ name, cause }: Error): Outcome {
  if (name === "TimeoutError") {
    return {
      failure_category: "timeout",
      status_code: null,
      cause: `No reply within ${WEBHOOK_TIMES.timeoutMs / 1000} s.`,
    };
  }
  const { code = "unknown" } = (cause ?? {}) as NodeJS.ErrnoException;
  const words = cause instanceof OutboundRefused ? cause.message : (CAUSES[code] ?? `The connection failed (${code}).`);
  return { failure_category: "network_error", status_code: null, cause: words };
}

/** Makes one request. A failure is returned as an outcome. */
export async function send(
  { keyring, outbound }: Uses<"keyring" | "outbound">,
  endpoint: WebhookEndpoint,
  content: Content,
): Promise<Outcome> {
  const target = targetOf(keyring, endpoint);
  const url = new URL(target.url);
  if (content.pathFrom) url.pathname = content.pathFrom(url.pathname);
  for (const [name, value] of Object.entries(content.query ?? {})) url.searchParams.set(name, value);
  const headers = new Headers({ "user-agent": "Parlour" });
  if (url.username || url.password) {
    headers.set(
      "authorization",
      `Basic ${Buffer.from(unescape(`${url.username}:${url.password}`)).toString("base64")}`,
    );
    url.username = url.password = "";
  }
  for (const [name, value] of Object.entries({ ...target.headers, ...content.headers })) {
    headers.set(name, value);
  }
  const format = endpoint.format as HttpFormat;
  const post = outbound.fetchWithin({ timeoutMs: WEBHOOK_TIMES.timeoutMs, maxReplyBytes: REPLY_BYTES });
  try {
    const reply = await post(url, { method: "POST", headers: [...headers], body: content.body });
    // The status is the answer. The body is read only so that the connection can be used again.
    await reply.arrayBuffer().catch(() => undefined);
    return outcomeOfReply(format, reply);
  } catch (error) {
    return { ...outcomeOfError(error as Error), backsOff: meansBackOff(format, null) };
  }
}
