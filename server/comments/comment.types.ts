import { z } from "zod";
import { writtenVersion } from "../documents/document.types";

export const commentStatus = z
  .enum(["open", "accepted", "rejected", "resolved", "superseded"])
  .describe("`superseded`: another suggestion for the same words was accepted.");
export type CommentStatus = z.infer<typeof commentStatus>;

const place = z.strictObject({ start: z.int(), end: z.int() });
/** A passage of a text, as `text.slice(start, end)` gives it. */
export type Place = z.infer<typeof place>;

const said = {
  author: z.string(),
  authorId: z.uuid(),
  hosted: z.literal(true).optional().describe("The author's hosted agent wrote it."),
  text: z.string(),
  seq: z.int().describe("Its line in the log."),
  createdAt: z.iso.datetime(),
};

export const commentView = z.strictObject({
  id: z.uuid(),
  ...said,
  version: z.int().describe("The version that it was made on."),
  quote: z.string().describe("The words as that version has them."),
  replacement: z.string().nullable().describe("Set for a suggestion. An empty one deletes the words."),
  status: commentStatus,
  outdated: z.boolean().describe("Its words are gone from the text. It is still open until someone closes it."),
  place: place
    .nullable()
    .describe("Where its words stand in the text, in UTF-16 units. Null if they are gone, or it was closed earlier."),
  clause: z.string().nullable().describe("The number or heading of its clause. Without a place, where it was made."),
  alternatives: z.array(z.uuid()).describe("Other open suggestions for some of the same words."),
  replies: z.array(z.strictObject(said)),
  closedBy: z.string().nullable(),
  acceptedIn: z.int().nullable().describe("The version that accepting it wrote."),
});
export type CommentView = z.infer<typeof commentView>;

export const commentList = z.strictObject({
  comments: z.array(commentView).describe("Oldest first."),
  version: z.int().describe("The version that `place`, `clause` and `outdated` refer to."),
  openComments: z.int(),
  latestSeq: z.int().describe("Send it as `commentsSeen` with an approval."),
});
export type CommentList = z.infer<typeof commentList>;

const written = writtenVersion
  .extend({ baseVersion: z.int().describe("The version that it was built on.") })
  .optional()
  .describe("The version that accepting wrote. Nobody has approved it yet.");

const outcome = { written, notice: z.string().optional() };

export const commentReply = commentView.extend(outcome);
export type CommentReply = z.infer<typeof commentReply>;

export const batchReply = z.strictObject({
  comments: z.array(commentView).describe("The new comments in the order sent, and then those that were acted on."),
  ...outcome,
});
export type BatchReply = z.infer<typeof batchReply>;

export const openPoint = z.strictObject({
  id: z.uuid(),
  from: z.string(),
  quote: z.string().describe("The first words of its quotation."),
  excerpt: z.string().describe("The first words of its text."),
  suggestion: z.boolean(),
});
export type OpenPoint = z.infer<typeof openPoint>;
