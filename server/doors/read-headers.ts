import { z } from "zod";
import type { RoomRef } from "../room/access";
import { idempotencyKey } from "../room/room.inputs";
import type { Call } from "./door";
import type { Body } from "./read-body";

/** Header values arrive as one character per byte, and curl sends UTF-8. */
export function textHeader({ req }: Call, name: string): string | undefined {
  const value = req.header(name);
  return value ? Buffer.from(value, "latin1").toString() : undefined;
}

const keyHeader = z.object({ "Idempotency-Key": idempotencyKey });

export function idempotencyKeyOf(call: Call): string | undefined {
  const key = textHeader(call, "idempotency-key");
  return key && keyHeader.parse({ "Idempotency-Key": key })["Idempotency-Key"];
}

/** Where a body takes a `client_retry_id`, the header stands in for it. */
export function withRetryId(call: Call, body: Body): Body {
  return { ...body, client_retry_id: body.client_retry_id ?? idempotencyKeyOf(call) };
}

/** People hold the whole manage link, so that is taken too. */
export function manageTokenOf({ req }: Call): string | undefined {
  return req.header("x-manage-token")?.split("/").findLast(Boolean);
}

/** The room of an owner's call, whose manage token may stand in the path or in the header. */
export function managedRoomOf(call: Call): RoomRef {
  return { roomId: call.req.param("roomId") ?? "", manageToken: call.req.param("manageToken") ?? manageTokenOf(call) };
}
