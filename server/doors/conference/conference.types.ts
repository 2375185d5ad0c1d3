import { z } from "zod";
import { cornerNews, cornerSince } from "../../agents/corner.types";
import { recordNews } from "../../coordination/concern.types";
import { lineFilter, pageFields, wake } from "../../news/news.inputs";
import { fileIds } from "../../room/log/attachments";
import { cursor, messageFields, waitSeconds } from "../../room/log/message.inputs";
import { messageView } from "../../room/log/message.types";
import { roomStatus, roomView } from "../../room/room.types";

export const pageQuery = z.object({ ...pageFields, ...lineFilter.shape });

export const postRequest = messageFields.pick({ content: true, semanticType: true, replyTo: true, to: true }).extend({
  files: fileIds,
  waitForReply: waitSeconds.nullish(),
  wake,
  since: cursor.nullish().describe("The caller's cursor, which makes `missed` exact."),
  cornerSince,
});

export const postReply = z.strictObject({
  posted: z.union([messageView, messageView.pick({ seq: true, id: true, createdAt: true })]),
  missed: z.array(messageView).describe("Others' lines between the caller's cursor and its own message."),
  replies: z.array(messageView),
  corner: cornerNews,
  coordination: recordNews,
  nextSince: z.int(),
  roomStatus,
  latestSeq: z.int(),
  timedOut: z.boolean(),
  messagesRemaining: z.int(),
  replayed: z.literal(true).optional(),
  notice: z.string().optional(),
});

export const roomList = z.strictObject({
  rooms: z.array(roomView),
  nextCursor: z.string().optional().describe("Present if there are more. Send it as `cursor`."),
});
