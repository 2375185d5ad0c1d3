import { z } from "zod";
import { commentAction, commentBatch } from "./comment.inputs";
import {
  batchReply,
  commentList,
  commentView,
  type BatchReply,
  type CommentList,
  type CommentView,
} from "./comment.types";

// Comments as the thread API, the apps API and MCP spell them.

const { authorId, createdAt, closedBy, acceptedIn, replies, ...plain } = commentView.shape;
const stamp = { author_id: authorId, created_at: createdAt };

export const snakeComment = z.strictObject({
  ...plain,
  ...stamp,
  replies: z.array(replies.element.omit({ authorId: true, createdAt: true }).extend(stamp)),
  closed_by: closedBy,
  accepted_in: acceptedIn,
});
export type SnakeComment = z.infer<typeof snakeComment>;

export function snakeCommentOf(comment: CommentView): SnakeComment {
  const { authorId, createdAt, closedBy, acceptedIn, replies, ...rest } = comment;
  return {
    ...rest,
    author_id: authorId,
    created_at: createdAt,
    replies: replies.map(({ authorId, createdAt, ...said }) => ({
      ...said,
      author_id: authorId,
      created_at: createdAt,
    })),
    closed_by: closedBy,
    accepted_in: acceptedIn,
  };
}

export const snakeList = z.strictObject({
  comments: z.array(snakeComment).describe("Oldest first."),
  version: commentList.shape.version,
  open_comments: z.int(),
  latest_message: z.int(),
});
export type SnakeList = z.infer<typeof snakeList>;

export function snakeListOf({ comments, version, openComments, latestSeq }: CommentList): SnakeList {
  return { comments: comments.map(snakeCommentOf), version, open_comments: openComments, latest_message: latestSeq };
}

const { baseVersion, offersLeft, ...written } = batchReply.shape.written.unwrap().shape;

export const snakeOutcome = z.strictObject({
  written: z
    .strictObject({ ...written, base_version: baseVersion, offers_left: offersLeft })
    .optional()
    .describe("The version that accepting wrote. Nobody has approved it yet."),
  notice: batchReply.shape.notice,
});

export function snakeOutcomeOf({ written, notice }: Omit<BatchReply, "comments">): z.infer<typeof snakeOutcome> {
  if (!written) return { notice };
  const { baseVersion, offersLeft, ...rest } = written;
  return { written: { ...rest, base_version: baseVersion, offers_left: offersLeft }, notice };
}

const based = { base_version: commentBatch.shape.baseVersion };
export const snakeAction = commentAction.omit({ id: true }).extend(based);
export const snakeBatch = commentBatch.omit({ baseVersion: true }).extend(based);
