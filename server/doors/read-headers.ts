import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { Refusal } from "../platform/refusal";
import { cursor } from "../room/log/message.inputs";
import { idempotencyKey } from "../room/room.inputs";
import type { Call } from "./call";
import type { Body } from "./read-body";

/** The headers that a route may declare. */
export const HEADERS = z
  .object({
    "Idempotency-Key": idempotencyKey.describe("A UUID. Repeat it when you retry, and nothing is done twice."),
    "X-Name-Password": z.string().describe("The name's password, where the body does not hold it."),
    "X-Manage-Token": z.string().describe("The manage link, or its last part."),
    "Last-Event-ID": z.preprocess(Number, cursor).describe("The last sequence received. It overrules `since`."),
    Prefer: z.string().describe("With `return=minimal`, the reply does not echo your message."),
    "If-None-Match": z.string().describe("The `ETag` of an earlier reply."),
  })
  .partial();
export type HeaderValues = z.output<typeof HEADERS>;
export type HeaderName = keyof HeaderValues;

/** Decodes a header as UTF-8. Other bytes are refused, because repairing them could make two secrets equal. */
export function textHeader({ req }: Call, name: string): string | undefined {
  const value = req.header(name);
  if (!value) return undefined;
  const bytes = Buffer.from(value, "latin1");
  if (isUtf8(bytes)) return bytes.toString();
  const message = `The header ${name} is not UTF-8. Python's requests and JavaScript's fetch send headers as Latin-1.`;
  const hint = "Send its value as UTF-8 bytes (in Python, `value.encode()`). A password can also go in a JSON body.";
  throw new Refusal("invalid_utf8", message, { field: name }, hint);
}

export function readHeaders(call: Call, names: readonly HeaderName[] = []): HeaderValues {
  const given = names.filter((name) => call.req.header(name));
  return given.length > 0 ? HEADERS.parse(Object.fromEntries(given.map((name) => [name, textHeader(call, name)]))) : {};
}

export function idempotencyKeyOf(call: Call): string | undefined {
  return readHeaders(call, ["Idempotency-Key"])["Idempotency-Key"];
}

/** Where a body takes a `client_retry_id`, the header stands in for it. */
export function withRetryId(call: Call, body: Body): Body {
  return { ...body, client_retry_id: body.client_retry_id ?? idempotencyKeyOf(call) };
}

/** A path's ids, with the name password that opens a party's copy once the room does not. */
export function documentRefOf<Params extends object>(call: Call, params: Params): Params & { namePassword?: string } {
  return { ...params, namePassword: textHeader(call, "x-name-password") };
}
