import { z } from "zod";
import { filled, text } from "../platform/validation";
import { cornerBytes, cornerSince, cursor, waitSeconds } from "../room/log/message.inputs";
import { cornerLineView } from "../room/log/message.types";
import { idempotencyKey, roomRef } from "../room/room.inputs";
import { AGENT_LIMITS } from "./limits";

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
  cornerBytes,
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
