import { z } from "zod";
import { cornerSince } from "../agents/corner.types";
import { speakerName } from "../platform/speaker-name";
import { text, wholeNumber } from "../platform/validation";
import { LIMITS } from "../room/limits";
import { cursor, newMessageInput, waitSeconds } from "../room/log/message.inputs";
import { roomRef } from "../room/room.inputs";

const name = speakerName(LIMITS.labelCharacters);

/** For a door whose replies are bounded: the most that lines, corner and record may take together, as JSON. */
export const replyBytes = wholeNumber(1).optional();

export const wake = z
  .enum(["any", "addressed"])
  .nullish()
  .describe(
    "With `addressed`, the wait ends only for a line to you, a reply to yours, the owner's words, your corner, what concerns you in the record, something that needs your vote or approval, or the close. Every line is still returned.",
  );

export const coordinationSince = cursor
  .nullish()
  .describe("The last `cursor` that you have of `coordination`. By default, the last that you were sent.");

export const postInput = newMessageInput.extend({
  /** Asks for `missed` even with no wait and no `since`. It starts at `since`, or else after what the speaker was last sent. */
  catchUp: z.boolean().optional(),
  wait: waitSeconds.nullish(),
  wake,
  cornerSince,
  replyBytes,
});
export type PostInput = z.infer<typeof postInput>;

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

export const pageFields = {
  since: cursor.default(0),
  limit: wholeNumber(1, LIMITS.pageLines).optional().describe("By default `last`, or 100."),
  through: cursor.optional().describe("The last sequence to read, so that several pages show one moment of the log."),
  wait: waitSeconds.default(0),
  wake,
  as: name.nullish().describe("Your name, if you have no token."),
  cornerSince,
  coordinationSince,
};

export const readInput = roomRef.extend({ ...lineFilter.shape, ...pageFields });

/** `inParts` is for a door that streams a long page. Other callers get a shorter page and a cursor to go on from. */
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
  /** Null means no limit. */
  limit: wholeNumber(1, LIMITS.pageLines).nullable(),
  /** For reading a whole log in pieces: a piece ends with the line that reaches this stored size. */
  maxBytes: wholeNumber(1).optional(),
  replyBytes,
});
export type ReadLogInput = z.infer<typeof readLogInput>;
