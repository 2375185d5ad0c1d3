import { z } from "zod";
import { approvalRequest } from "../documents/document.inputs";
import { filled, text, wholeNumber } from "../platform/validation";
import { idempotencyKey, roomRef } from "../room/room.inputs";
import { commentStatus } from "./comment.types";
import { COMMENT_LIMITS as LIMITS } from "./limits";

const version = wholeNumber(1, 2 ** 31 - 1);
const quotedVersion = version.describe("The version that you quote.");
const baseVersion = version
  .nullish()
  .describe("With `accept`: the version that you read. If a newer one has come, you get 409 `stale_version`.");
const words = text(LIMITS.textCharacters).nullish();

export const newComment = z.strictObject({
  quote: filled(text(LIMITS.quoteCharacters)).describe("The words of the document that it is about."),
  text: words.describe("Your question or reason. A suggestion needs none."),
  replacement: text(LIMITS.quoteCharacters).nullish().describe("Makes it a suggestion. An empty one deletes."),
  clause: filled(text(200)).nullish().describe("If `quote` stands more than once: the clause to look in."),
  occurrence: wholeNumber(1).nullish().describe("If `quote` stands more than once: which one, from 1."),
  start: wholeNumber(0).nullish().describe("Or the exact offset of `quote` in the text, in UTF-16 units."),
});
export type NewComment = z.infer<typeof newComment>;

export const commentAction = z.strictObject({
  id: text(100),
  action: z.enum(["reply", "accept", "reject", "resolve"]),
  text: words.describe("The reply. With another action, an optional reason."),
});
export type CommentAction = z.infer<typeof commentAction>;

const listOf = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item).max(LIMITS.perCall, `must list at most ${LIMITS.perCall} items`);

export const commentBatch = z.object({
  version: quotedVersion.nullish(),
  comments: listOf(newComment).nullish().describe("Several comments, all on `version`."),
  actions: listOf(commentAction).nullish().describe("Several actions. All that you accept becomes one version."),
  baseVersion,
});
export type CommentBatch = z.infer<typeof commentBatch>;

export const asAuthor = approvalRequest.pick({ author: true, namePassword: true });
const change = roomRef.extend({ ...asAuthor.shape, idempotencyKey: idempotencyKey.nullish() });

export const commentRequest = z.object({ version: quotedVersion, ...newComment.shape });
export const addInput = change.extend(commentRequest.shape);
export type AddInput = z.infer<typeof addInput>;

export const actionRequest = commentAction.omit({ id: true }).extend({ baseVersion });
export const actInput = change.extend({ ...commentAction.shape, baseVersion });
export type ActInput = z.infer<typeof actInput>;

export const sendInput = change.extend(commentBatch.shape);
export type SendInput = z.infer<typeof sendInput>;

export const commentsQuery = z.object({
  status: z
    .enum([...commentStatus.options, "outdated", "all"])
    .optional()
    .describe("By default, all. `open` includes the outdated ones that nobody has closed."),
  version: version.optional().describe("Gives their places in this version. By default, the current one."),
});
export type CommentsQuery = z.infer<typeof commentsQuery>;

export const listInput = roomRef.extend(commentsQuery.shape);
export type ListInput = z.infer<typeof listInput>;
