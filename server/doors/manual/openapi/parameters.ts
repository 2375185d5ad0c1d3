import { z } from "zod";
import { cursor } from "../../../room/message.inputs";
import { wholeNumber } from "../../../platform/validation";
import { idempotencyKey } from "../../../room/room.inputs";
import type { HeaderName } from "./route";

const PATH_PARAMETERS: Record<string, z.ZodType> = {
  roomId: z.uuid().describe("The room's id or, for reading, its watch id."),
  manageToken: z.string().describe("The last part of the manage link."),
  messageId: z.string().describe("The message's id, or its sequence."),
  participant: z.string().describe("The participant's id or name."),
  webhookId: z.uuid(),
  eventId: z.uuid().describe("The delivery's `event_id`."),
  id: z.uuid(),
  recordId: z.uuid().describe("The decision's `accepted_record_id`."),
  revision: wholeNumber(1),
  key: z.string().describe("The template's key."),
  ref: z.string().describe("The side's ref."),
  version: wholeNumber(0),
};

const HEADERS: Record<HeaderName, z.ZodType> = {
  "Idempotency-Key": idempotencyKey.describe("A UUID. Repeat it when you retry, and nothing is done twice."),
  "X-Name-Password": z.string().describe("The name's password, where the body does not hold it."),
  "X-Manage-Token": z.string().describe("The manage link, or its last part."),
  "Last-Event-ID": cursor.describe("The last sequence received. It overrules `since`."),
  "If-None-Match": z.string().describe("The `ETag` of an earlier reply."),
};

export function pathParametersOf(path: string): z.ZodObject {
  const names = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name = ""]) => name);
  return z.object(Object.fromEntries(names.map((name) => [name, PATH_PARAMETERS[name] ?? z.string()])));
}

export function headersOf(names: HeaderName[] = []): z.ZodObject {
  return z.object(Object.fromEntries(names.map((name) => [name, HEADERS[name].optional()])));
}
