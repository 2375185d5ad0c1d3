import { z } from "zod";
import { snakeComment, snakeList, snakeOutcome } from "../comments/snake-case";
import { documentView } from "../documents/document.types";

// The apps API names a side by its ref, and never by its seat's id.

const from = z.string().describe("The ref of the side that wrote it.");
const { replies } = snakeComment.shape;

export const appComment = snakeComment
  .omit({ author_id: true })
  .extend({ from, replies: z.array(replies.element.omit({ author_id: true }).extend({ from })) });
export type AppComment = z.infer<typeof appComment>;

const comments = z.array(appComment);

export const appCommentList = snakeList.omit({ latest_message: true }).extend({ comments });
export type AppCommentList = z.infer<typeof appCommentList>;

export const appCommentReply = appComment.extend(snakeOutcome.shape);
export type AppCommentReply = z.infer<typeof appCommentReply>;

export const appBatchReply = snakeOutcome.extend({ comments });
export type AppBatchReply = z.infer<typeof appBatchReply>;

export const appOutline = documentView.pick({ version: true, outline: true }).required();
export type AppOutline = z.infer<typeof appOutline>;
