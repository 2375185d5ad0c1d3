import { STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import type { Reason, Refusal } from "../../platform/refusal";
import { COMMON_HEADERS, JSON_TYPE, retryHeaderOf, send, sendJson, type Call } from "../call";
import { fieldList } from "./markdown";
import { prefersText } from "../negotiate";
import type { ErrorReply } from "./thread.types";

/** Existing clients of this door know one coarse code per status. `reason` carries the finer one. */
const CODES: Record<number, string> = {
  400: "invalid_body",
  401: "invalid_body",
  403: "forbidden",
  404: "not_found",
  409: "conflict",
  410: "gone",
  413: "body_too_large",
  415: "unsupported_media_type",
  429: "rate_limited",
  503: "service_unavailable",
};
const OWN_CODES: readonly Reason[] = ["invalid_json", "stale_sequence", "stale_revision", "room_paused"];

export function errorReplyOf({ reason, status, message, hint, details }: Refusal): ErrorReply {
  return {
    error: {
      code: OWN_CODES.includes(reason) ? reason : (CODES[status] ?? reason),
      reason,
      message,
      hint,
      field: details.field,
      retry_after_seconds: details.retryAfterSeconds,
      latest_message: details.latestSeq,
      review_after: details.reviewAfter,
      current_revision: details.currentRevision,
      submitted_base_revision: details.submittedBaseRevision,
    },
  };
}

export function sendRefusal(call: Call, refusal: Refusal): Response {
  const reply = errorReplyOf(refusal);
  const { code, message, ...rest } = reply.error;
  const headers = { vary: "Accept", ...retryHeaderOf(refusal) };
  if (!prefersText(call)) return sendJson(call, refusal.status, reply, headers);
  const text = `${code}: ${message}\n\n${fieldList(rest)}`;
  return send(call, refusal.status, text, { "content-type": "text/markdown; charset=utf-8", ...headers });
}

/** Answers on a bare connection, where there is no response object: a failed upgrade, or a request that is not HTTP. */
export function refuseConnection(connection: Duplex, refusal: Refusal): void {
  const body = JSON.stringify(errorReplyOf(refusal));
  const own = { connection: "close", "content-type": JSON_TYPE, "content-length": Buffer.byteLength(body) };
  const headers = Object.entries({ ...COMMON_HEADERS, ...retryHeaderOf(refusal), ...own }).map((pair) =>
    pair.join(": "),
  );
  const head = [`HTTP/1.1 ${refusal.status} ${STATUS_CODES[refusal.status]}`, ...headers].join("\r\n");
  connection.end(`${head}\r\n\r\n${body}`, () => connection.destroy());
}
