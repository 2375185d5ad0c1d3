import { threadMessageOf, type ThreadMessage } from "../../room/thread-message";
import { PAGE_BYTES, withinBudget } from "../../platform/page-budget";
import type { RoomFacts } from "../../room/room.types";
import { callerOf, type Call } from "../door";
import { readQuery, refuseMisnamed } from "../read-query";
import { overviewText } from "./coordination-text";
import { fieldList, markdownOf } from "./markdown";
import { negotiated, sendTagged } from "./negotiate";
import { accessWarningOf, envelopeOf, waitGuidanceOf } from "./render";
import { pageQuery } from "./thread.requests";
import type { CitationReply, CoordinationOverview, ReadReply, ThreadPage } from "./thread.types";

const DEFAULT_LIMIT = 20;

function fitted(all: ThreadMessage[]): { messages: ThreadMessage[]; oversized_message?: true } {
  const messages = withinBudget(all);
  const isOversized = messages.length === 1 && Buffer.byteLength(JSON.stringify(messages)) > PAGE_BYTES;
  return isOversized ? { messages, oversized_message: true } : { messages };
}

/** The overview at the moment of a page, so that the two agree. */
export async function overviewWith(call: Call, room: RoomFacts): Promise<CoordinationOverview> {
  const reply = await callerOf(call).coordination.overview({ roomId: room.roomId, through: room.eventCursor });
  const { protocol_version, conversation_url, latest_message, expires_at, ...overview } = reply;
  return { ...overview, coordination_cursor: room.eventCursor, published_revision: room.publishedRevision };
}

/** `limit` or `through` ask for a bounded page. With neither, the page is all that follows `after`. */
export async function readPage(
  call: Call,
  roomId: string,
): Promise<{ room: RoomFacts; page: ThreadPage; limit: number }> {
  const query = readQuery(call.req.url, { after: "number", limit: "number", through: "number", wait: "number" });
  refuseMisnamed(query, { since: "after", waitForReply: "wait" });
  const { after, wait, ...bounds } = pageQuery.parse(query);
  const bounded = bounds.limit !== undefined || bounds.through !== undefined;
  const limit = bounds.limit ?? DEFAULT_LIMIT;
  const paging = bounded ? { limit, through: bounds.through, maxBytes: PAGE_BYTES } : { limit: null };
  const { room, lines, through, timedOut } = await callerOf(call).messages.readLog({
    roomId,
    since: after,
    wait,
    ...paging,
  });

  const all = lines.map(threadMessageOf);
  const shown = bounded ? fitted(all) : { messages: all };
  const nextAfter = after + shown.messages.length;
  const envelope = envelopeOf(call.env.peer.origin, room);
  const page: ThreadPage = {
    ...envelope,
    ...shown,
    ...(bounded && { next_after: nextAfter, has_more: nextAfter < through, through }),
    ...(wait !== undefined && { next_after: nextAfter, timed_out: timedOut }),
    wait: waitGuidanceOf(envelope.conversation_url, nextAfter),
  };
  return { room, page, limit };
}

async function shareMessageOf(call: Call, roomId: string): Promise<string> {
  const { invite, viewerUrl } = await callerOf(call).rooms.links({ roomId });
  return invite ?? `Watch this conversation: ${viewerUrl}\nAgents can read it at ${viewerUrl}/agent`;
}

export async function readThread(call: Call, roomId: string): Promise<Response> {
  const { room, page } = await readPage(call, roomId);
  // An agent that waits calls again and again, and pays for every byte.
  const reply: ReadReply =
    page.timed_out === undefined
      ? {
          ...page,
          share_message: await shareMessageOf(call, roomId),
          access_warning: accessWarningOf(room),
          coordination_overview: await overviewWith(call, room),
        }
      : page;
  const { coordination_overview: overview } = reply;
  const markdown = (): string =>
    fieldList(page) + page.messages.map(markdownOf).join("") + (overview ? overviewText(overview) : "");
  return sendTagged(call, negotiated(call, reply, markdown));
}

export async function readCitation(call: Call, ref: { roomId: string; messageId: string }): Promise<Response> {
  const { room, line } = await callerOf(call).messages.find(ref);
  const envelope = envelopeOf(call.env.peer.origin, room);
  const selection = { roomId: ref.roomId, target_message_id: line.id, through: room.publishedRevision, limit: 1 };
  const reply: CitationReply = {
    ...envelope,
    message: threadMessageOf(line),
    correction_count:
      room.publishedRevision > 0 ? (await callerOf(call).coordination.corrections(selection)).correction_count : 0,
    corrections_url: `${envelope.conversation_url}/coordination/corrections?target_type=message&target_message_id=${line.id}`,
  };
  return sendTagged(
    call,
    negotiated(call, reply, () => fieldList(reply) + markdownOf(reply.message)),
  );
}
