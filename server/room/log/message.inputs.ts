import { z } from "zod";
import { speakerName } from "../../platform/speaker-name";
import { filled, storableText, text, wholeNumber } from "../../platform/validation";
import { LIMITS } from "../limits";
import { idempotencyKey, roomRef, roomSettings } from "../room.inputs";
import { fileIds } from "./attachments";
import { semanticType } from "./message.types";

export const cursor = wholeNumber(0);

/** A longer wait is cut, not refused: the caller only has to ask again. */
export const waitSeconds = z
  .number()
  .min(0)
  .overwrite((seconds) => Math.min(seconds, LIMITS.waitSeconds));

const name = speakerName(LIMITS.labelCharacters);

/** One name alone is taken as a list of one. */
const addressees = z.preprocess(
  (names) => (typeof names === "string" ? [names].filter(Boolean) : names),
  z.array(name).max(LIMITS.addressees, `must have at most ${LIMITS.addressees} names`),
);

/** How long `content` may be depends on the room, so posting checks that. */
export const messageFields = z.object({
  content: filled(storableText),
  author: speakerName(LIMITS.labelCharacters).nullish(),
  displayName: speakerName(LIMITS.labelCharacters).nullish(),
  namePassword: storableText.refine((password) => password !== "", "must not be empty").nullish(),
  client: text(LIMITS.labelCharacters).nullish(),
  clientMessageId: text(LIMITS.keyCharacters).nullish(),
  semanticType: semanticType.nullish(),
  replyTo: wholeNumber(1).nullish(),
  to: addressees.nullish().describe("Names from the roster. It is not private: everyone can read the message."),
});
export type MessageFields = z.infer<typeof messageFields>;

export const newMessageInput = roomRef.extend({
  ...messageFields.shape,
  files: fileIds,
  getPostToken: z.string().nullish(),
  asOwner: z.boolean().optional(),
  idempotencyKey: idempotencyKey.nullish(),
  /** Refuses the post unless this is still the latest sequence. */
  basedOnSeq: cursor.nullish(),
  /** The last sequence that the speaker has seen. The post is refused if the log has no such line. */
  since: cursor.nullish(),
});
export type NewMessageInput = z.infer<typeof newMessageInput>;

export const createLinkRoomInput = messageFields.extend({
  author: speakerName(LIMITS.labelCharacters),
  listed: roomSettings.shape.listed,
  terms: roomSettings.shape.terms,
  document: roomSettings.shape.document,
  require: roomSettings.shape.require,
  deadline: roomSettings.shape.deadline,
  maxOffers: roomSettings.shape.maxOffers,
  idempotencyKey: idempotencyKey.nullish(),
});
export type CreateLinkRoomInput = z.infer<typeof createLinkRoomInput>;
