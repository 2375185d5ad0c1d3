import { appBatchReply, appCommentList, appCommentReply, appOutline } from "../../apps/comment.types";
import { commentRequest, commentsQuery } from "../../comments/comment.inputs";
import { snakeAction, snakeBatch } from "../../comments/snake-case";
import { COMMENT_DOCS } from "../comment-docs";
import { route } from "../route";

export const commentRoutes = [
  route("GET /rooms/:id/documents/:version/outline", {
    id: "getAppRoomsByIdDocumentsByVersionOutline",
    summary: "List a version's clauses",
    replies: { 200: appOutline },
    handle: ({ caller, params: { id, version } }) => caller.hosted.outline({ id, version: Number(version) }),
  }),
  route("GET /rooms/:id/comments", {
    id: "getAppRoomsByIdComments",
    ...COMMENT_DOCS.list,
    query: commentsQuery.strict(),
    replies: { 200: appCommentList },
    handle: ({ caller, params, query }) => caller.hosted.comments.list({ ...query, ...params }),
  }),
  route("POST /rooms/:id/sides/:ref/comments", {
    id: "postAppRoomsByIdSidesByRefComments",
    ...COMMENT_DOCS.add,
    headers: ["Idempotency-Key"],
    body: commentRequest.strict(),
    replies: { 201: appCommentReply },
    handle: ({ caller, params, body: { version, ...comment }, idempotencyKey }) =>
      caller.hosted.comments.sendOne({ ...params, version, comments: [comment], idempotencyKey }),
  }),
  route("POST /rooms/:id/sides/:ref/comments/batch", {
    id: "postAppRoomsByIdSidesByRefCommentsBatch",
    ...COMMENT_DOCS.send,
    headers: ["Idempotency-Key"],
    body: snakeBatch.strict(),
    replies: { 200: appBatchReply },
    handle: ({ caller, params, body, idempotencyKey }) =>
      caller.hosted.comments.send({ ...body, ...params, idempotencyKey }),
  }),
  route("POST /rooms/:id/sides/:ref/comments/:commentId", {
    id: "postAppRoomsByIdSidesByRefCommentsByCommentId",
    ...COMMENT_DOCS.act,
    headers: ["Idempotency-Key"],
    body: snakeAction.strict(),
    replies: { 200: appCommentReply },
    handle: ({ caller, params: { commentId: id, ...side }, body: { base_version, ...action }, idempotencyKey }) =>
      caller.hosted.comments.sendOne({ ...side, base_version, actions: [{ id, ...action }], idempotencyKey }),
  }),
];
