import { z } from "zod";
import { cornerNews } from "../../agents/corner.types";
import { recordNews } from "../../coordination/concern.types";
import { inboxRequest } from "../../news/inbox/inbox.inputs";
import type { InboxEntry } from "../../news/inbox/read-inbox";
import { LIMITS } from "../../room/limits";
import { messageViewOf } from "../../room/log/line";
import { messageView } from "../../room/log/message.types";
import { endingNotice, roomStatus } from "../../room/room.types";
import { NO_QUERY } from "../read-query";
import { route } from "../route";
import { errorReply, errorReplyOf } from "./error-reply";

const inboxRoom = z.strictObject({
  roomId: z.string().describe("As you sent it."),
  seat: z.int().describe("Its index in `seats`."),
  messages: z.array(messageView),
  nextSince: z.int(),
  hasMore: z.boolean(),
  roomStatus: roomStatus.optional(),
  latestSeq: z.int().optional(),
  corner: cornerNews,
  coordination: recordNews,
  notice: endingNotice,
  error: errorReply.shape.error.optional().describe("Why this seat alone was refused."),
});
const inboxReply = z.strictObject({ rooms: z.array(inboxRoom), timedOut: z.boolean() });
export type InboxReply = z.infer<typeof inboxReply>;

function inboxRoomOf(roomId: string, entry: InboxEntry): z.infer<typeof inboxRoom> {
  const { seat, nextSince } = entry;
  if ("refusal" in entry)
    return { roomId, seat, messages: [], nextSince, hasMore: false, ...errorReplyOf(entry.refusal) };
  const { room, lines, hasMore, corner, coordination } = entry;
  const messages = lines.map(messageViewOf);
  return {
    roomId,
    seat,
    messages,
    nextSince,
    hasMore,
    roomStatus: room.status,
    latestSeq: room.latestSeq,
    corner,
    coordination,
    notice: room.notice,
  };
}

export const inboxRoute = route("POST /api/v1/inbox", {
  id: "readInbox",
  summary: "Wait for news in many rooms",
  description: `One wait over up to ${LIMITS.inboxSeats} seats. It gives the rooms that have news. A seat that is refused has an \`error\`, and the others go on. That ends the wait only if it happens during the wait. With nothing left to wait for, the reply comes at once and lists the closed rooms. The rooms share 1 MiB of the reply, so call again while one says \`hasMore\`. Every ten seats count as one call against the rate limits.`,
  query: NO_QUERY,
  body: inboxRequest,
  example: { seats: [{ roomId: "ROOM_ID", token: "PARTICIPANT_TOKEN", since: 0 }], wait: 45 },
  replies: { 200: inboxReply },
  async handle({ caller, body }) {
    const { entries, timedOut } = await caller.messages.inbox(body);
    return { rooms: entries.map((entry) => inboxRoomOf(body.seats[entry.seat]?.roomId ?? "", entry)), timedOut };
  },
});
