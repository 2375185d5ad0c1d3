import { z } from "zod";
import { speakerName } from "../platform/speaker-name";
import { storableText, text, wholeNumber } from "../platform/validation";
import { LIMITS } from "../room/limits";
import { idempotencyKey, roomRef } from "../room/room.inputs";
import { EVENT_TYPES } from "./event-types";
import { WEBHOOK_FORMATS } from "./formats";
import { WEBHOOK_LIMITS as MAX } from "./limits";

/** Pages check these fields too, and a browser has no `Buffer` of its own. */
const bytesIn = (text: string): number => new TextEncoder().encode(text).length;

export const webhookUrl = storableText
  .refine((url) => bytesIn(url) <= MAX.urlBytes, `must have at most ${MAX.urlBytes} bytes`)
  .refine((url) => !/^\s|\s$|\p{Cc}/u.test(url), "must have no space around it and no line break")
  .refine((url) => !url.includes("#"), "must have no fragment")
  .refine((url) => URL.canParse(url), "must be a whole URL, such as https://example.com/hook")
  .meta({ format: "uri" });

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const LATIN_1_TEXT = /^[\x20-\x7e\xa0-\xff]*$/;
const RESERVED_PREFIX = /^(?:x-msg|x-forwarded|cf|proxy)-/;
const RESERVED_NAMES = new Set([
  ...["connection", "content-encoding", "content-length", "content-type", "expect", "host", "http2-settings"],
  ...["keep-alive", "te", "trailer", "transfer-encoding", "upgrade", "forwarded", "via", "x-real-ip"],
  ...["webhook-id", "webhook-signature", "webhook-timestamp"],
]);

/** Header values are secrets, so no message quotes one. */
function problemWithHeader(name: string, value: string, earlierNames: Set<string>): string | null {
  const [folded, shown] = [name.toLowerCase(), JSON.stringify(name.slice(0, 40))];
  if (name.length > MAX.headerNameBytes) return `must have names of at most ${MAX.headerNameBytes} bytes`;
  if (!HEADER_NAME.test(name)) return `has the name ${shown}, which HTTP does not allow`;
  if (RESERVED_NAMES.has(folded) || RESERVED_PREFIX.test(folded)) return `has the name ${shown}, which is reserved`;
  if (earlierNames.has(folded)) return `has the name ${shown} twice`;
  if (value.length > MAX.headerValueCharacters)
    return `must have values of at most ${MAX.headerValueCharacters} characters`;
  return LATIN_1_TEXT.test(value) ? null : `must have only Latin-1 text with no control characters in ${shown}`;
}

function problemWithHeaders(entries: [string, string][]): string | null {
  if (entries.length > MAX.headers) return `must have at most ${MAX.headers} entries`;
  if (bytesIn(entries.flat().join("")) > MAX.allHeaderBytes) {
    return `must have at most ${MAX.allHeaderBytes} bytes in all`;
  }
  const names = new Set<string>();
  for (const [name, value] of entries) {
    const problem = problemWithHeader(name, value, names);
    if (problem) return problem;
    names.add(name.toLowerCase());
  }
  return null;
}

export const webhookHeaders = z.record(z.string(), z.string()).superRefine((given, context) => {
  const problem = problemWithHeaders(Object.entries(given));
  if (problem) context.addIssue(problem);
});

const name = z.string().trim().pipe(speakerName(LIMITS.labelCharacters));
const names = z.array(name).max(MAX.names, `must have at most ${MAX.names} names`);

const fields = z.strictObject({
  url: webhookUrl,
  headers: webhookHeaders.optional().describe("Sent with every attempt, and never shown again."),
  prompt: text(MAX.promptCharacters).nullish().describe("Copied into every payload."),
  exclude_authors: names.optional().describe("Messages by these authors or display names are not sent."),
  mentions: z
    .preprocess((given) => (typeof given === "string" ? [given] : given), names.nullish())
    .optional()
    .describe("Only messages that @-mention one of these names are sent. One name needs no list."),
  events: z
    .array(z.string().toLowerCase().pipe(z.enum(EVENT_TYPES)))
    .min(1, "must name at least one event")
    .optional()
    .describe(`Any of ${EVENT_TYPES.join(", ")}. By default, only the first.`),
  format: z
    .string()
    .toLowerCase()
    .pipe(z.enum(WEBHOOK_FORMATS))
    .optional()
    .describe("By default `json`, the signed event. `slack`, `discord` and `ntfy` send a sentence to that service."),
});

const wake = z
  .enum(["any", "addressed"])
  .optional()
  .describe("With `addressed`, only the messages that would end such a wait of yours are sent.");

const changesSomething = (given: object): boolean => Object.values(given).some((value) => value !== undefined);
const NO_CHANGE = "must change at least one field";

export const createWebhookRequest = fields;
export const updateWebhookRequest = fields.partial().refine(changesSomething, NO_CHANGE);

/** A participant's own webhook has no chat formats, because it is for a program. People get notices instead. */
export const createSeatWebhookRequest = fields.omit({ format: true }).extend({ wake });
export const updateSeatWebhookRequest = createSeatWebhookRequest.partial().refine(changesSomething, NO_CHANGE);

const anyFields = fields.extend({ wake });
export type WebhookFields = Partial<z.infer<typeof anyFields>>;

export const rotateRequest = z.object({
  overlap_seconds: wholeNumber(0, MAX.overlapSeconds)
    .nullish()
    .describe("For how long the old secret signs too. By default, not at all."),
});

export const lockRequest = z.strictObject({ locked: z.boolean() });

/** `asSeat` means the caller's own webhook, by its participant's token. */
export const hookRef = roomRef.extend({ asOwner: z.boolean().optional(), asSeat: z.boolean().optional() });
export type HookRef = z.infer<typeof hookRef>;
export const endpointRef = hookRef.extend({ webhookId: z.string().toLowerCase() });
export type EndpointRef = z.infer<typeof endpointRef>;
export const deliveryRef = endpointRef.extend({ eventId: z.string().toLowerCase() });

export const createWebhookInput = hookRef.extend({
  fields: anyFields,
  idempotencyKey: idempotencyKey.nullish(),
});
export type CreateWebhookInput = z.infer<typeof createWebhookInput>;
export const updateWebhookInput = endpointRef.extend({
  fields: anyFields.partial().refine(changesSomething, NO_CHANGE),
});
