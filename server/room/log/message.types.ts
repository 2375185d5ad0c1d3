import { z } from "zod";
import { lineCorrection, recordNews } from "../record-news.types";
import { closeVoteView, participantView, roomStatus, roomView } from "../room.types";
import { attachment } from "./attachments";
import { anyLineData, lineEvent } from "./line-events";

export const semanticType = z.enum([
  "message",
  "question",
  "proposal",
  "answer",
  "result",
  "status",
  "decision",
  "note",
]);
export type SemanticType = z.infer<typeof semanticType>;

export const role = z.enum(["participant", "owner", "system"]).describe("Who spoke, on the server's word.");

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

export const addressedTo = z.array(z.string()).optional().describe("Whom it is addressed to. Everyone can read it.");

/** A line as the conference door and the pages show it. Agents pay for every byte, so what is unset is left out. */
export const messageView = z.strictObject({
  seq: z.int(),
  id: z.uuid(),
  kind: z.enum(["message", "system"]),
  role,
  event: lineEvent.optional(),
  data: anyLineData.optional(),
  participantId: z.uuid().nullable(),
  displayName: z.string(),
  color: z.string(),
  content: z.string(),
  semanticType: semanticType.optional(),
  replyTo: z.int().optional(),
  to: addressedTo,
  files: z.array(attachment).optional(),
  corrections: z.array(lineCorrection).optional(),
  createdAt: z.iso.datetime(),
});
export type MessageView = z.infer<typeof messageView>;

export const messagePage = z.strictObject({
  roomId: z.uuid(),
  roomStatus,
  messages: z.array(messageView),
  nextSince: z.int(),
  hasMore: z.boolean(),
  latestSeq: z.int(),
  timedOut: z.boolean(),
  corner: cornerNews,
  coordination: recordNews,
});
export type MessagePage = z.infer<typeof messagePage>;

export const backlog = z.strictObject({
  unreadCount: z.int().describe("How many of others' lines follow the cursor."),
  waitingOnMe: z.strictObject({
    lineCount: z.int().describe("How many of those would end a wait with `wake=addressed`."),
    lines: z
      .array(
        z.strictObject({
          seq: z.int(),
          role,
          from: z.string(),
          excerpt: z.string(),
          corrected: z.literal(true).optional(),
        }),
      )
      .describe("The newest three of them."),
    approval: z.int().nullable().describe("The version of the document that lacks your approval."),
    vote: z.boolean().describe("Whether others have voted to close, and you have not."),
  }),
});
export type Backlog = z.infer<typeof backlog>;

export const myPlace = z.strictObject({
  ...backlog.shape,
  participantId: z.uuid(),
  displayName: z.string(),
  participant: participantView,
  room: roomView,
  cursor: z.int().describe("The last sequence handed to this token."),
  unread: z.array(messageView).describe("Others' lines after the cursor, up to `nextSince`."),
  nextSince: z.int(),
  hasMore: z.boolean(),
  corner: cornerNews,
  coordination: recordNews.describe("The requests that you owe and the decisions that lack your approval."),
  pendingVote: closeVoteView.nullable().describe("The vote to close, if others have voted and it waits on you."),
});
export type MyPlace = z.infer<typeof myPlace>;
