import { actionRequest, asAuthor, commentBatch, commentRequest, commentsQuery } from "../../comments/comment.inputs";
import { batchReply, commentList, commentReply } from "../../comments/comment.types";
import { COMMENT_DOCS } from "../comment-docs";
import { NO_QUERY } from "../read-query";
import { route, type Input, type Route } from "../route";

const AS_AUTHOR = {
  credentials: ["participantToken", "anyone"],
  headers: ["Idempotency-Key", "X-Name-Password"],
  query: NO_QUERY,
} satisfies Partial<Route>;

function fieldsOf<Fields extends { namePassword?: string | null }>(input: Input<unknown, Fields>) {
  const { body, room, headers, idempotencyKey } = input;
  return {
    ...body,
    roomId: room.roomId,
    namePassword: body.namePassword ?? headers["X-Name-Password"],
    idempotencyKey,
  };
}

export const commentRoutes = [
  route("GET /:roomId/document/comments", {
    id: "listComments",
    ...COMMENT_DOCS.list,
    query: commentsQuery.strict(),
    replies: { 200: commentList },
    handle: ({ caller, params, query }) => caller.comments.list({ ...query, ...params }),
  }),
  route("POST /:roomId/document/comments", {
    id: "addComment",
    ...COMMENT_DOCS.add,
    ...AS_AUTHOR,
    body: commentRequest.extend(asAuthor.shape).strict(),
    replies: { 201: commentReply },
    handle: (input) => input.caller.comments.add(fieldsOf(input)),
  }),
  route("POST /:roomId/document/comments/batch", {
    id: "sendComments",
    ...COMMENT_DOCS.send,
    ...AS_AUTHOR,
    body: commentBatch.extend(asAuthor.shape).strict(),
    replies: { 200: batchReply },
    handle: (input) => input.caller.comments.send(fieldsOf(input)),
  }),
  route("POST /:roomId/document/comments/:commentId", {
    id: "actOnComment",
    ...COMMENT_DOCS.act,
    ...AS_AUTHOR,
    body: actionRequest.extend(asAuthor.shape).strict(),
    replies: { 200: commentReply },
    handle: (input) => input.caller.comments.act({ ...fieldsOf(input), id: input.params.commentId }),
  }),
];
