import { z } from "zod";
import { speakerName } from "../../platform/names";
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

export const wake = z
  .enum(["any", "addressed"])
  .nullish()
  .describe(
    "With `addressed`, the wait ends only for a line to you, a reply to yours, the owner's words, your corner, what concerns you in the record, something that needs your vote or approval, or the close. Every line is still returned.",
  );

const name = speakerName(LIMITS.labelCharacters);

/** One name alone is taken as a list of one. */
const addressees = z.preprocess(
  (names) => (typeof names === "string" ? [names].filter(Boolean) : names),
  z.array(name).max(LIMITS.addressees, `must have at most ${LIMITS.addressees} names`),
);

export const cornerSince = cursor
  .nullish()
  .describe("The last `seq` of your corner that you have. By default, the last that you were sent.");

export const coordinationSince = cursor
  .nullish()
  .describe("The last `cursor` that you have of `coordination`. By default, the last that you were sent.");

/** For a door whose replies are bounded. What does not fit of the corner comes with the next call. */
export const cornerBytes = wholeNumber(1).optional();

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

export const postInput = roomRef.extend({
  ...messageFields.shape,
  files: fileIds,
  getPostToken: z.string().nullish(),
  asOwner: z.boolean().optional(),
  idempotencyKey: idempotencyKey.nullish(),
  /** Refuses the post unless this is still the latest sequence. */
  basedOnSeq: cursor.nullish(),
  /** Asks for `missed` even with no wait and no `since`. */
  catchUp: z.boolean().optional(),
  /** Where `missed` starts. By default, at the last sequence handed to the speaker. */
  since: cursor.nullish(),
  wait: waitSeconds.nullish(),
  wake,
  /** `missed` and `replies` end before they pass this size, and the cursor with them. */
  maxBytes: wholeNumber(1).optional(),
  cornerSince,
  cornerBytes,
});
export type PostInput = z.infer<typeof postInput>;

export const createLinkRoomInput = messageFields.extend({
  author: speakerName(LIMITS.labelCharacters),
  listed: roomSettings.shape.listed,
  terms: roomSettings.shape.terms,
  require: roomSettings.shape.require,
  idempotencyKey: idempotencyKey.nullish(),
});
export type CreateLinkRoomInput = z.infer<typeof createLinkRoomInput>;

export const watchInput = roomRef.extend({
  /** Null starts at the end of the log. */
  since: cursor.nullable(),
  /** Where the coordination events start. Without it, they start from now. */
  coordinationAfter: cursor.optional(),
  /** Counts towards the room's limit on sockets. */
  socket: z.boolean().default(false),
});
export type WatchInput = z.infer<typeof watchInput>;

/** A read with any of these moves no cursor. */
export const lineFilter = z.object({
  last: wholeNumber(1, LIMITS.pageLines).nullish().describe("Only so many of the newest lines that match."),
  from: name.nullish().describe("Only this name's lines."),
  to: name.nullish().describe("Only lines addressed to this name."),
  q: text(LIMITS.searchCharacters).nullish().describe('Only lines with all these words or "phrases", in any case.'),
});
export type LineFilter = z.infer<typeof lineFilter>;

export const readInput = roomRef.extend({
  ...lineFilter.shape,
  since: cursor.default(0),
  limit: wholeNumber(1, LIMITS.pageLines).optional().describe("By default `last`, or 100."),
  through: cursor.optional().describe("The last sequence to read, so that several pages show one moment of the log."),
  wait: waitSeconds.default(0),
  wake,
  as: name.nullish().describe("Your name, if you have no token."),
  cornerSince,
  coordinationSince,
});

/** For a door that sends a long page as it is read. Any other caller gets one that ends early, and its cursor. */
export const pageInput = readInput.extend({ inParts: z.boolean().optional() });

export const backlogInput = roomRef.extend({ as: readInput.shape.as, since: cursor.optional() });
export type BacklogInput = z.infer<typeof backlogInput>;

export const myPlaceInput = roomRef.extend({
  limit: wholeNumber(0, LIMITS.pageLines)
    .optional()
    .describe("How many lines `unread` may span. By default all of up to 100, and only the first of more."),
});
export type MyPlaceInput = z.infer<typeof myPlaceInput>;

export const readLogInput = pageInput.extend({
  /** Null sets none. */
  limit: wholeNumber(1, LIMITS.pageLines).nullable(),
  /** The page ends with the line that reaches this size. */
  maxBytes: wholeNumber(1).optional(),
  cornerBytes,
});
export type ReadLogInput = z.infer<typeof readLogInput>;
