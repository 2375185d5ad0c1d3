import { z } from "zod";
import { readInput } from "../../news/news.inputs";
import { backlog } from "../../news/news.types";
import { cursor } from "../../room/log/message.inputs";
import { route } from "../route";
import { VERSIONED } from "./thread.types";

const { lineCount, openComments, ...waiting } = backlog.shape.waitingOnMe.shape;

const backlogReply = z.strictObject({
  unread_count: backlog.shape.unreadCount,
  waiting_on_me: z.strictObject({ line_count: lineCount, open_comments: openComments, ...waiting }),
});
export type BacklogReply = z.infer<typeof backlogReply>;

export function backlogReplyOf({ unreadCount, waitingOnMe }: z.infer<typeof backlog>): BacklogReply {
  const { lineCount: count, openComments: open, ...rest } = waitingOnMe;
  return { unread_count: unreadCount, waiting_on_me: { line_count: count, open_comments: open, ...rest } };
}

export const readBacklog = route("GET /:roomId/me", {
  id: "readBacklog",
  summary: "Learn how much is unread, and what waits on you",
  description: "No cursor moves.",
  credentials: ["anyone", "participantToken", "organizationToken"],
  query: z.object({
    as: readInput.shape.as,
    after: cursor.optional().describe("Your cursor. By default, the last sequence handed to you."),
  }),
  exampleSends: ["as"],
  misnamed: { since: "after" },
  replies: {
    200: backlogReply.extend({
      protocol_version: z.literal(1),
      name: z.string(),
      after: z.int(),
      latest_message: z.int(),
    }),
  },
  async handle({ caller, params, query: { as, after } }) {
    const found = await caller.messages.backlog({ ...params, as, since: after });
    const place = { name: found.name, after: found.cursor, latest_message: found.latestSeq };
    return { ...VERSIONED, ...place, ...backlogReplyOf(found) };
  },
});
