import type { z } from "zod";
import type { LineFilter } from "../../news/news.inputs";
import { jsonBytes, PAGE_BYTES } from "../../platform/page-budget";
import { threadMessageOf } from "../../room/log/thread-message";
import type { RoomFacts } from "../../room/room.types";
import type { Caller } from "../../router";
import { route, type Input } from "../route";
import { laterMessages } from "../send-in-parts";
import { overviewText } from "./coordination-text";
import { concernsText, cornerText, fieldList, markdownOf, rulesText, termsText } from "./markdown";
import { outcomeOf, outcomeText } from "./outcome";
import { accessWarningOf, envelopeOf, threadCornerOf, waitGuidanceOf } from "./render";
import { pageQuery } from "./thread.requests";
import { citationReply, readReply, type CoordinationOverview, type ThreadPage } from "./thread.types";

const DEFAULT_LIMIT = 20;

/** Reads the overview at the same moment as a page, so that the two agree. */
export async function overviewWith(caller: Caller, room: RoomFacts): Promise<CoordinationOverview> {
  const reply = await caller.coordination.overview({ roomId: room.roomId, through: room.eventCursor });
  const { protocol_version, conversation_url, latest_message, expires_at, ...overview } = reply;
  return { ...overview, coordination_cursor: room.eventCursor, published_revision: room.publishedRevision };
}

export const PAGING = {
  query: pageQuery,
  misnamed: {
    since: "after",
    waitForReply: "wait",
    cornerSince: "corner_since",
    coordinationSince: "coordination_since",
  },
  tagged: true,
};

const isFiltered = ({ last, from, to, q }: LineFilter): boolean => Boolean(last ?? from ?? to ?? q);

/** `limit` or `through` ask for a bounded page. With neither, the page is all that follows `after`. */
export async function readPage({
  call,
  caller,
  room: { roomId },
  query,
}: Input<z.output<typeof pageQuery>>): Promise<{ room: RoomFacts; page: ThreadPage; limit: number }> {
  const { after: since, corner_since: cornerSince, coordination_since: coordinationSince, ...asked } = query;
  const { wait } = asked;
  const bounded = asked.limit !== undefined || asked.through !== undefined;
  const limit = asked.limit ?? asked.last ?? DEFAULT_LIMIT;
  const paging = bounded ? { limit, replyBytes: PAGE_BYTES } : { limit: null, inParts: true };
  const log = await caller.messages.readLog({ roomId, since, cornerSince, coordinationSince, ...asked, ...paging });
  const { room, lines, rest, nextSince: nextAfter, through, timedOut, corner, coordination } = log;

  const messages = lines.map(threadMessageOf);
  const isOversized = bounded && messages.length === 1 && jsonBytes(messages) > PAGE_BYTES;
  const envelope = envelopeOf(call.env.peer.origin, room);
  const page: ThreadPage = {
    ...envelope,
    messages,
    ...(isOversized && { oversized_message: true }),
    ...(rest && laterMessages(rest, threadMessageOf, markdownOf)),
    corner: threadCornerOf(corner),
    coordination,
    ...(bounded && { next_after: nextAfter, has_more: nextAfter < through, through }),
    ...(isFiltered(query) && { next_after: nextAfter }),
    ...(wait !== undefined && { next_after: nextAfter, timed_out: timedOut }),
    notice: room.notice,
    wait: waitGuidanceOf(envelope.conversation_url, nextAfter),
  };
  return { room, page, limit };
}

async function shareMessageOf(caller: Caller, roomId: string): Promise<string> {
  const { invite, viewerUrl } = await caller.rooms.links({ roomId });
  return invite ?? `Watch this conversation: ${viewerUrl}\nAgents can read it at ${viewerUrl}/agent`;
}

export const readThread = route("GET /:roomId", {
  ...PAGING,
  id: "readThread",
  hasPage: true,
  summary: "Read, or wait for news",
  description:
    "Gives all that follows `after` or, with `limit` or `through`, one page. A read with `last`, `from`, `to` or `q` moves no cursor. A browser gets the viewer. A page also stops at 128 KiB. Send its `through` back to page through one moment of the log. Once the room has agreed or closed, `outcome` says so in a sentence, but a read that waits has `outcome` and `agreed_by` only in a closed room.",
  credentials: ["anyone", "participantToken", "organizationToken"],
  replies: { 200: readReply },
  asText: ({ share_message, access_warning, coordination_overview: overview, ...page }) =>
    [
      // The closing words and their speaker's name are a participant's text, which only `outcomeText` quotes.
      fieldList({ ...page, agreement: undefined, agreement_by: undefined }),
      page.messages.map(markdownOf).join(""),
      cornerText(page.corner),
      concernsText(page.coordination),
      termsText(page.terms),
      rulesText({ ...page, maxOffers: page.max_offers }),
      outcomeText(page),
      overview ? overviewText(overview) : "",
    ].join(""),
  async handle(input) {
    const { room, page } = await readPage(input);
    // A waiting agent calls again and again and pays for every byte, so it gets only the page.
    const waited = page.timed_out !== undefined;
    if (waited && room.status === "open") return page;
    const view = await input.caller.rooms.get(input.params);
    if (waited || isFiltered(input.query)) return { ...page, ...outcomeOf(view) };
    return {
      ...page,
      ...outcomeOf(view),
      terms: view.terms,
      share_message: await shareMessageOf(input.caller, input.params.roomId),
      access_warning: accessWarningOf(room),
      coordination_overview: await overviewWith(input.caller, room),
    };
  },
});

export const readCitation = route("GET /:roomId/messages/:messageId", {
  id: "readCitation",
  hasPage: true,
  summary: "Read one message",
  tagged: true,
  replies: { 200: citationReply },
  asText: (reply) => fieldList(reply) + markdownOf(reply.message),
  async handle({ call, caller, params }) {
    const { room, line } = await caller.messages.find(params);
    const envelope = envelopeOf(call.env.peer.origin, room);
    const selection = { roomId: params.roomId, target_message_id: line.id, through: room.publishedRevision, limit: 1 };
    return {
      ...envelope,
      message: threadMessageOf(line),
      correction_count:
        room.publishedRevision > 0 ? (await caller.coordination.corrections(selection)).correction_count : 0,
      corrections_url: `${envelope.conversation_url}/coordination/corrections?target_type=message&target_message_id=${line.id}`,
    };
  },
});
