import { expect } from "vitest";
import { contractViolations } from "./contracts";
import { declaredPartOf, replySchemaFor } from "./reply-schemas";

/** Calls the server. Every JSON reply is checked against our schema and, in CI, against the contract. */
export async function request(method, url, { json, body, token, headers, signal } = {}) {
  const response = await fetch(url, {
    method,
    signal,
    duplex: "half",
    body: json === undefined ? body : JSON.stringify(json),
    headers: {
      ...(json !== undefined && { "content-type": "application/json" }),
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
  });
  const { status } = response;
  const text = await response.text();
  const isJson = text !== "" && response.headers.get("content-type")?.startsWith("application/json");
  const reply = { status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  if (isJson) {
    const path = new URL(url).pathname.replace(/(.)\/$/, "$1");
    expect(
      replySchemaFor(method, path, status).safeParse(declaredPartOf(reply.body)).error?.issues,
      `${method} ${path}`,
    ).toBeUndefined();
    expect(contractViolations(method, path, status, reply.body), `${method} ${path}`).toEqual([]);
  }
  return reply;
}

export const get = (url, options) => request("GET", url, options);
export const post = (url, json, options) => request("POST", url, { json, ...options });
export const del = (url, options) => request("DELETE", url, options);

/** The body of a reply that must have succeeded. */
export async function ok(pending) {
  const { status, body, text } = await pending;
  expect(status, text).toBeLessThan(300);
  return body;
}

/** Sums up a reply as `201` or `409 room_full`. The thread door's `reason` is used where it gives one. */
export async function outcome(pending) {
  const { status, body } = await pending;
  return body?.error ? `${status} ${body.error.reason ?? body.error.code}` : String(status);
}

export const withKey = (key) => ({ headers: { "idempotency-key": key } });
export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** Has four readers call `read` again and again until `act` is done, and returns all their replies. */
export async function readsDuring(read, act) {
  const replies = [];
  let isActing = true;
  const reading = times(4, async () => {
    while (isActing) replies.push(await ok(read()));
  });
  await Promise.all([reading, act().finally(() => (isActing = false))]);
  return replies;
}
