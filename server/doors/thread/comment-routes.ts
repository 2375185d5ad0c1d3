import { z } from "zod";
import { asAuthor, commentRequest, commentsQuery } from "../../comments/comment.inputs";
import type { CommentReply } from "../../comments/comment.types";
import {
  snakeAction,
  snakeBatch,
  snakeComment,
  snakeCommentOf,
  snakeList,
  snakeListOf,
  snakeOutcome,
  snakeOutcomeOf,
} from "../../comments/snake-case";
import { COMMENT_DOCS } from "../comment-docs";
import { NO_QUERY } from "../read-query";
import { route, type Input, type Route } from "../route";

const byName = z.object({ author: asAuthor.shape.author, name_password: asAuthor.shape.namePassword });
const commentReply = snakeComment.extend(snakeOutcome.shape);

const AS_AUTHOR = {
  credentials: ["participantToken", "anyone"],
  headers: ["Idempotency-Key", "X-Name-Password"],
  query: NO_QUERY,
} satisfies Partial<Route>;

function fieldsOf<Fields extends z.infer<typeof byName> & { base_version?: number | null }>({
  body: { name_password: password, base_version: baseVersion, ...fields },
  room: { roomId },
  headers,
  idempotencyKey,
}: Input<unknown, Fields>) {
  return { ...fields, roomId, baseVersion, namePassword: password ?? headers["X-Name-Password"], idempotencyKey };
}

function replyOf({ written, notice, ...comment }: CommentReply): z.infer<typeof commentReply> {
  return { ...snakeCommentOf(comment), ...snakeOutcomeOf({ written, notice }) };
}

export const commentRoutes = [
  route("GET /:roomId/document/comments", {
    id: "listCommentsInThread",
    ...COMMENT_DOCS.list,
    query: commentsQuery.strict(),
    replies: { 200: snakeList },
    handle: async ({ caller, params, query }) => snakeListOf(await caller.comments.list({ ...query, ...params })),
  }),
  route("POST /:roomId/document/comments", {
    id: "addCommentInThread",
    ...COMMENT_DOCS.add,
    ...AS_AUTHOR,
    body: commentRequest.extend(byName.shape).strict(),
    replies: { 201: commentReply },
    handle: async (input) => replyOf(await input.caller.comments.add(fieldsOf(input))),
  }),
  route("POST /:roomId/document/comments/batch", {
    id: "sendCommentsInThread",
    ...COMMENT_DOCS.send,
    ...AS_AUTHOR,
    body: snakeBatch.extend(byName.shape).strict(),
    replies: { 200: snakeOutcome.extend({ comments: z.array(snakeComment) }) },
    async handle(input) {
      const { comments, ...outcome } = await input.caller.comments.send(fieldsOf(input));
      return { comments: comments.map(snakeCommentOf), ...snakeOutcomeOf(outcome) };
    },
  }),
  route("POST /:roomId/document/comments/:commentId", {
    id: "actOnCommentInThread",
    ...COMMENT_DOCS.act,
    ...AS_AUTHOR,
    body: snakeAction.extend(byName.shape).strict(),
    replies: { 200: commentReply },
    handle: async (input) =>
      replyOf(await input.caller.comments.act({ ...fieldsOf(input), id: input.params.commentId })),
  }),
];
