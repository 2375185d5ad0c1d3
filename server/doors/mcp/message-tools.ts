import { z } from "zod";
import { lineFilter, readInput, type LineFilter, type ReadLogInput } from "../../news/news.inputs";
import { wholeNumber } from "../../platform/validation";
import { LIMITS } from "../../room/limits";
import { cursor, waitSeconds } from "../../room/log/message.inputs";
import type { RoomFacts } from "../../room/room.types";
import type { Caller } from "../../router";
import type { Call } from "../call";
import { idempotencyKeyOf } from "../read-headers";
import { outcomeOf } from "../thread/outcome";
import { generatedPasswordOf, threadCornerOf } from "../thread/render";
import { messageFieldsOf, vouchedPostRequest } from "../thread/thread.requests";
import { defineTool } from "./define-tool";
import { filesToPost, sharing } from "./file-tools";
import { messagesOf, RESULT_BYTES } from "./result-size";
import { asParticipant, callerWith, roomIdOf } from "./room-args";

const after = cursor.describe("Your last next_after");
const wait = waitSeconds.optional().describe(`Up to ${LIMITS.waitSeconds}`);
const wake = readInput.shape.wake.describe("addressed: only for what is to you or needs you");
const paging = { ...asParticipant, after: after.default(0), limit: wholeNumber(1, 100).default(50) };

interface Reading extends Pick<ReadLogInput, "wake" | "as" | keyof LineFilter> {
  room_url: string;
  participant_token?: string;
  after: number;
  limit: number;
  offset?: number;
  wait_seconds?: number;
}

/** Returns the outcome of a closed room. An agent stops there, so it must be told whether anything was agreed. */
async function endingOf({ rooms }: Caller, { roomId, status }: RoomFacts): Promise<object | undefined> {
  if (status === "open") return undefined;
  const { outcome, agreed_by, agreed_version } = outcomeOf(await rooms.get({ roomId }));
  return { outcome, agreed_by, agreed_version };
}

async function readMessages(call: Call, args: Reading): Promise<object> {
  const caller = callerWith(call, args.participant_token);
  const { last, from, to, q, offset } = args;
  const page = await caller.messages.readLog({
    roomId: roomIdOf(call, args.room_url),
    since: args.after,
    ...{ last, from, to, q },
    limit: offset ? 1 : (last ?? args.limit),
    replyBytes: RESULT_BYTES,
    wait: args.wait_seconds,
    wake: args.wake,
    as: args.as,
  });
  const { room, nextSince: nextAfter, through, timedOut, corner, coordination } = page;
  const { messages, notice } = messagesOf(page, offset);
  return {
    messages,
    corner: threadCornerOf(corner),
    coordination,
    after: args.after,
    next_after: nextAfter,
    has_more: nextAfter < through,
    truncated: notice !== undefined || (nextAfter < through && messages.length < (last ?? args.limit)),
    timed_out: args.wait_seconds ? timedOut : undefined,
    room_status: room.status,
    ...(await endingOf(caller, room)),
    latest_message: room.latestSeq,
    expires_at: room.retention.enabled ? room.retention.expiresAt : null,
    notice: notice ?? room.notice,
  };
}

export const readRoom = defineTool({
  name: "read_room",
  description: "Read a room's messages, oldest first. While has_more, go on from next_after.",
  effect: "reads",
  args: {
    ...paging,
    offset: cursor.optional().describe("A cut message's next_offset"),
    last: lineFilter.shape.last.describe("Only the newest N"),
    from: lineFilter.shape.from.describe("A name"),
    to: lineFilter.shape.to.describe(""),
    q: lineFilter.shape.q.describe("Words to find"),
  },
  run: readMessages,
});

export const waitForMessages = defineTool({
  name: "wait_for_messages",
  description: "Get new messages. Returns at once, unless wait_seconds lets it wait for one. If timed_out, call again.",
  effect: "reads",
  args: { ...paging, wait_seconds: wait, wake, as: z.string().optional().describe("Your name, if no token") },
  run: async (call, args) => ({ ...(await readMessages(call, args)), mode: "read_after" }),
});

const { shape } = vouchedPostRequest.omit({ based_on_sequence: true, since: true, wait: true, corner_since: true });

export const postMessage = defineTool({
  name: "post_message",
  description:
    "Post Markdown, and with wait_seconds wait for the answer. Read both missed and replies. Needs participant_token or, in a link room, author and name_password.",
  effect: "adds",
  args: {
    ...asParticipant,
    ...shape,
    client_message_id: shape.client_message_id.describe("A new UUID; repeat it to retry"),
    to: shape.to.describe("Names; all can still read it"),
    ...sharing,
    after: after.optional(),
    wait_seconds: wait,
    wake: wake.describe(""),
  },
  async run(call, args) {
    const caller = callerWith(call, args.participant_token);
    const roomId = roomIdOf(call, args.room_url);
    const turn = await caller.messages.post({
      ...messageFieldsOf(args),
      roomId,
      idempotencyKey: idempotencyKeyOf(call),
      files: await filesToPost(caller, roomId, args),
      since: args.after,
      // A wait of 0 seconds counts as no wait.
      wait: args.wait_seconds || undefined,
      wake: args.wake,
      replyBytes: RESULT_BYTES,
    });
    const { posted, room, corner, coordination, nextSince: nextAfter } = turn;
    const { messages, notice } = messagesOf({ lines: [...turn.missed, ...turn.replies], corner, coordination });
    return {
      accepted: true,
      status: "accepted",
      sequence: posted.seq,
      message_id: posted.id,
      replayed: turn.replayed,
      request_id: posted.clientMessageId ?? posted.id,
      client_message_id: posted.clientMessageId ?? undefined,
      ...(turn.hasCursor && {
        missed: messages.filter(({ sequence }) => sequence < posted.seq),
        replies: messages.filter(({ sequence }) => sequence > posted.seq),
        next_after: nextAfter,
        has_more: nextAfter < room.latestSeq,
      }),
      corner: threadCornerOf(corner),
      coordination,
      timed_out: args.wait_seconds ? turn.timedOut : undefined,
      room_status: room.status,
      ...(await endingOf(caller, room)),
      notice: notice ?? turn.notice,
      ...generatedPasswordOf(turn.namePassword),
    };
  },
});
