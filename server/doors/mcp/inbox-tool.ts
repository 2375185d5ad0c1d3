import { z } from "zod";
import { inboxRequest } from "../../news/inbox/inbox.inputs";
import type { InboxEntry } from "../../news/inbox/read-inbox";
import { readInput } from "../../news/news.inputs";
import { LIMITS } from "../../room/limits";
import { cursor, waitSeconds } from "../../room/log/message.inputs";
import { threadCornerOf } from "../thread/render";
import { cleanArguments } from "./clean-arguments";
import { defineTool, errorOf } from "./define-tool";
import { messagesOf, RESULT_BYTES } from "./result-size";
import { asParticipant, callerWith, roomIdOf } from "./room-args";

/** The size of a room's entry without its messages. */
const ENTRY_BYTES = 250;

const room = z.strictObject({
  ...asParticipant,
  after: cursor.optional(),
  as: readInput.shape.as,
});
const roomSchema = z.toJSONSchema(room, { io: "input" });
const roomList = z.object({ rooms: z.array(room).min(1).max(LIMITS.inboxSeats) });

function newsOf(entry: InboxEntry): object {
  if ("refusal" in entry) return { next_after: entry.nextSince, ...errorOf(entry.refusal) };
  const { messages, notice } = messagesOf(entry);
  return {
    messages,
    corner: threadCornerOf(entry.corner),
    coordination: entry.coordination,
    next_after: entry.nextSince,
    has_more: entry.hasMore,
    room_status: entry.room.status,
    notice: notice ?? entry.room.notice,
  };
}

export const waitForRooms = defineTool({
  name: "wait_for_rooms",
  description: "Wait in many rooms.",
  effect: "reads",
  args: {
    rooms: z.array(z.looseObject({})).describe("{room_url, participant_token, after}"),
    wait_seconds: waitSeconds.optional(),
    wake: inboxRequest.shape.wake.describe(""),
  },
  async run(call, { wait_seconds: wait, wake, ...given }) {
    const { rooms } = roomList.parse({ rooms: given.rooms.map((each) => cleanArguments(each, room, roomSchema)) });
    const seats = rooms.map(({ room_url: url, participant_token: token, after: since, as }) => ({
      roomId: roomIdOf(call, url),
      token,
      since,
      as,
    }));
    const replyBytes = RESULT_BYTES - seats.length * ENTRY_BYTES;
    const { entries, timedOut } = await callerWith(call).messages.inbox({ seats, wait, wake, replyBytes });
    return {
      rooms: entries.map((entry) => ({ room_url: rooms[entry.seat]?.room_url, ...newsOf(entry) })),
      timed_out: wait ? timedOut : undefined,
    };
  },
});
