import { z } from "zod";
import { cornerSince } from "../../agents/corner.types";
import { coordinationSince, lineFilter, readInput, wake } from "../../news/news.inputs";
import { speakerName } from "../../platform/speaker-name";
import { filled, storableText, text, wholeNumber } from "../../platform/validation";
import { newExpiry, windowDays } from "../../retention/retention.types";
import { LIMITS } from "../../room/limits";
import { fileIds } from "../../room/log/attachments";
import { cursor, messageFields, waitSeconds, type MessageFields } from "../../room/log/message.inputs";
import { idempotencyKey, roomSettings } from "../../room/room.inputs";

const { shape } = messageFields;
const author = speakerName(LIMITS.labelCharacters);

/** A blank display name is the same as none. */
const displayName = z.preprocess((name) => (name === "" ? undefined : name), shape.displayName);
const sequenceOrItsDigits = z.preprocess(
  (value) => (typeof value === "string" && /^[1-9]\d*$/.test(value) ? Number(value) : value),
  shape.replyTo,
);

export const messageRequest = z.object({
  content: shape.content,
  author,
  display_name: displayName.optional(),
  name_password: shape.namePassword,
  client: shape.client,
  client_message_id: shape.clientMessageId,
  semantic_type: shape.semanticType,
  reply_to: sequenceOrItsDigits.optional(),
});

export const createRequest = messageRequest.extend({
  listed: z.boolean().nullish(),
  ...roomSettings.pick({ terms: true, document: true, require: true, deadline: true }).shape,
  max_offers: roomSettings.shape.maxOffers,
});

export const postRequest = messageRequest.extend({
  to: shape.to,
  files: fileIds,
  based_on_sequence: cursor.nullish(),
  since: cursor.nullish().describe("The caller's cursor. The reply then has what it `missed`."),
  wait: waitSeconds.nullish().describe("Seconds to wait for `replies`."),
  wake,
  corner_since: cornerSince,
});

/** `author` is optional here, because a token or the manage link already says who speaks. */
export const vouchedPostRequest = postRequest.extend({ author: author.nullish() });
type PostRequest = z.infer<typeof vouchedPostRequest>;

export const getPostQuery = z.strictObject({
  ...postRequest.omit({ client_message_id: true, since: true, wait: true, wake: true, files: true }).shape,
  token: filled(text(512)),
  request_id: idempotencyKey,
  content: filled(storableText),
});

export function messageFieldsOf(request: PostRequest): MessageFields {
  return {
    content: request.content,
    author: request.author,
    displayName: request.display_name,
    namePassword: request.name_password,
    client: request.client,
    clientMessageId: request.client_message_id,
    semanticType: request.semantic_type,
    replyTo: request.reply_to,
    to: request.to,
  };
}

export const pageQuery = z.object({
  after: cursor.default(0),
  limit: wholeNumber(1, 100).optional(),
  through: cursor.optional(),
  wait: waitSeconds.optional(),
  wake,
  as: readInput.shape.as,
  ...lineFilter.shape,
  corner_since: cornerSince,
  coordination_since: coordinationSince,
});

export const liveQuery = z.object({ after: cursor.optional(), coordination_after: cursor.optional() });

export const getPostSwitch = z.strictObject({ action: z.enum(["enable", "disable", "rotate"]) });
export const retentionRequest = z.strictObject({ client_retry_id: idempotencyKey, expires_at: newExpiry });
export const listingRequest = z.strictObject({ listed: z.boolean() });
export const expiryRequest = z.strictObject({ enabled: z.boolean() });
export const windowRequest = z.strictObject({ days: windowDays });
export const claimRequest = z.strictObject({ revoke_links: z.boolean().nullish() });
