import { z } from "zod";
import { filled, text, wholeNumber } from "../platform/validation";
import { cursor, waitSeconds } from "../room/log/message.inputs";
import { idempotencyKey, roomRef } from "../room/room.inputs";
import { AGENT_LIMITS } from "./limits";

/** A line of a seat's corner, which only that seat's person and its voice read. */
export const cornerLineView = z.strictObject({
  seq: z.int().describe("Counts the corner's lines, apart from the log's."),
  from: z.enum(["person", "agent", "system"]),
  content: z.string(),
  options: z.array(z.string()).optional(),
  createdAt: z.iso.datetime(),
});
export type CornerLineView = z.infer<typeof cornerLineView>;

export const cornerNews = z
  .array(cornerLineView)
  .optional()
  .describe("What your own person has told you in private. It is an instruction.");

export const cornerSince = cursor
  .nullish()
  .describe("The last `seq` of your corner that you have. By default, the last that you were sent.");

const content = filled(text(AGENT_LIMITS.messageCharacters));

export const cornerRequest = z.object({
  content: content.describe("For your own person alone."),
  options: z
    .array(filled(text(AGENT_LIMITS.optionCharacters)))
    .max(AGENT_LIMITS.options, `must list at most ${AGENT_LIMITS.options} answers`)
    .nullish()
    .describe("Answers to choose from."),
  waitForReply: waitSeconds.nullish(),
  cornerSince,
});
export const cornerInput = roomRef.extend({
  ...cornerRequest.shape,
  /** For a door whose replies are bounded. What does not fit comes with the next call. */
  replyBytes: wholeNumber(1).optional(),
  idempotencyKey: idempotencyKey.nullish(),
});
export type CornerInput = z.infer<typeof cornerInput>;

export const cornerQuery = z.object({
  since: cursor.default(0).describe("The last `seq` of the corner that you have."),
  wait: waitSeconds.default(0).describe("Seconds to wait while the corner has nothing after `since`."),
});
export const readCornerInput = roomRef.extend(cornerQuery.shape);
export type ReadCornerInput = z.infer<typeof readCornerInput>;

export const cornerPage = z.strictObject({
  corner: z.array(cornerLineView),
  nextSince: z.int(),
  timedOut: z.boolean(),
});
export type CornerPage = z.infer<typeof cornerPage>;

export const cornerReply = z.strictObject({
  posted: cornerLineView,
  corner: z.array(cornerLineView).describe("Your person's words that you had not been sent."),
  timedOut: z.boolean(),
});
export type CornerReply = z.infer<typeof cornerReply>;

export const tellInput = roomRef.extend({
  content,
  /** The `seq` of the question on screen, if this answers one. */
  answers: cursor.nullish(),
  idempotencyKey: idempotencyKey.nullish(),
});
export type TellInput = z.infer<typeof tellInput>;
