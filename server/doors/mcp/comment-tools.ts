import { z } from "zod";
import { commentBatch } from "../../comments/comment.inputs";
import type { CommentList, CommentView } from "../../comments/comment.types";
import { snakeOutcomeOf } from "../../comments/snake-case";
import { jsonBytes } from "../../platform/page-budget";
import { wholeNumber } from "../../platform/validation";
import { idempotencyKeyOf } from "../read-headers";
import { defineTool } from "./define-tool";
import { firstWithin, RESULT_BYTES, textWithin } from "./result-size";
import { asSigner, callerWith, retryKey, roomIdOf } from "./room-args";

/** A comment's quotation, its replacement, its text and its replies each get this much, so that one always fits. */
const PART_BYTES = RESULT_BYTES / 5;

/** Leaves out what a model has no use for, such as offsets, and cuts what is too long. */
function briefly({ id, seq, author, clause, status, outdated, alternatives, replies, ...said }: CommentView): object {
  const cut = (words: string): string => textWithin(PART_BYTES, words, 0).text;
  const shown = {
    quote: cut(said.quote),
    replacement: said.replacement && cut(said.replacement),
    text: cut(said.text),
  };
  const allReplies = replies.map(({ author, text }) => ({ author, text }));
  const lastReplies = firstWithin(PART_BYTES, allReplies.toReversed()).reverse();
  const isCut = jsonBytes(shown) < jsonBytes({ quote: said.quote, replacement: said.replacement, text: said.text });
  return {
    id,
    author,
    clause: clause ?? undefined,
    ...shown,
    replacement: shown.replacement ?? undefined,
    status,
    outdated: outdated || undefined,
    alternatives: alternatives.length > 0 ? alternatives : undefined,
    replies: replies.length > 0 ? lastReplies : undefined,
    notice:
      isCut || lastReplies.length < replies.length
        ? `This is cut. Read all of it with read_room, after ${seq - 1} and q ${id}.`
        : undefined,
  };
}

/** `offset` is a comment's line in the log, so that a comment which is closed between two calls shifts no other. */
export function commentsWithin({ comments, version, openComments }: CommentList, offset: number): object {
  const rest = comments.filter(({ seq }) => seq >= offset);
  const shown = firstWithin(RESULT_BYTES, rest.map(briefly));
  const next = rest[shown.length]?.seq;
  return {
    version,
    open_comments: openComments,
    comments: shown,
    next_offset: next,
    notice: next && `There are more: repeat the call with version ${version} and offset ${next}.`,
  };
}

// The items have no schema here. A model that fills every field would send an empty `replacement`, which deletes.
const list = z
  .unknown()
  .meta({ type: "array", items: { type: "object" } })
  .optional();
const lists = commentBatch.pick({ comments: true, actions: true });

export const commentOnDocument = defineTool({
  name: "comment_on_document",
  description:
    "Comment on the document's words or suggest others, and answer comments. All you accept is one new version.",
  effect: "adds",
  args: {
    ...asSigner,
    version: wholeNumber(1).optional().describe("The one you read"),
    comments: list.describe("{quote, text, replacement?, clause?}"),
    actions: list.describe("{id, action: reply|accept|reject|resolve, text?}"),
    idempotency_key: retryKey,
  },
  async run(call, args) {
    const { comments, ...outcome } = await callerWith(call, args.participant_token).comments.send({
      ...lists.parse(args),
      roomId: roomIdOf(call, args.room_url),
      version: args.version,
      baseVersion: args.version,
      author: args.author,
      namePassword: args.name_password,
      idempotencyKey: args.idempotency_key ?? idempotencyKeyOf(call),
    });
    return {
      comments: comments.map(({ id, status, outdated }) => ({ id, status, outdated: outdated || undefined })),
      ...snakeOutcomeOf(outcome),
    };
  },
});
