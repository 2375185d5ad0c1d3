import { z } from "zod";
import { cornerNews } from "../agents/corner.types";
import { openPoint } from "../comments/comment.types";
import { recordNews } from "../coordination/concern.types";
import { messageView, role } from "../room/log/message.types";
import { signingPeople } from "../room/participants/who-signs";
import { closeVoteView, endingNotice, participantView, roomStatus, roomView } from "../room/room.types";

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
  notice: endingNotice,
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
    openComments: z.int().optional().describe("How many comments are open, whoever wrote them. Left out if none is."),
    comments: z
      .array(openPoint)
      .optional()
      .describe("The oldest ten of them that wait for you to answer, or to accept or reject."),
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
  whoSigns: signingPeople.optional(),
  pendingVote: closeVoteView.nullable().describe("The vote to close, if others have voted and it waits on you."),
});
export type MyPlace = z.infer<typeof myPlace>;
