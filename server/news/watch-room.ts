import { newsAfter, type EventNews } from "../coordination/read-events";
import { visitorOf, type Access } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { followRoom } from "../room/live/follow-room";
import type { Line } from "../room/log/line";
import { refuseIfAhead, refuseIfPast } from "../room/log/read-lines";
import type { Presence } from "../room/participants/presence";
import type { RoomState } from "../room/room-state";
import { factsOf, roomViewOf } from "../room/room-view";
import type { RoomFacts, RoomView } from "../room/room.types";
import type { Context } from "../room/trpc";
import { linesAsShown } from "./gather-news";
import type { WatchInput } from "./news.inputs";

export interface SharedView {
  facts: RoomFacts;
  view: RoomView;
  /** The view without its counters. While it stays the same, the view need not be sent again. */
  summary: string;
  /** How far each participant has read. */
  reads: string;
}

export interface RoomUpdate extends Omit<SharedView, "summary" | "reads"> {
  /** True at first, and whenever more than the counters changed. */
  viewChanged: boolean;
  lines: readonly Line[];
  events: readonly EventNews[];
  /** No line or event is left to send. */
  caughtUp: boolean;
  /** The cursors from which another feed would carry on. */
  position: { since: number; coordinationAfter: number };
}

const COUNTERS = new Set([
  "messageCount",
  "latestSeq",
  "coordinationCursor",
  "lastActivityAt",
  "lastSeenAt",
  "readThrough",
]);
const TO_THE_MINUTE = "2000-01-01T00:00".length;

/** In a room with more names than a view lists, the count is sent again only when it has changed by 5%. */
function roughCountOf({ participantCount, moreParticipants }: RoomView): object | undefined {
  if (!moreParticipants) return undefined;
  return { moreParticipants: 1, participantCount: Math.floor(Math.log(participantCount) / Math.log(1.05)) };
}

function withoutCounters(view: RoomView): string {
  const coarse = { ...view, ...roughCountOf(view), expiresAt: view.expiresAt?.slice(0, TO_THE_MINUTE) };
  return JSON.stringify(coarse, (key, value: unknown) => (COUNTERS.has(key) ? undefined : value));
}

// All of a room's viewers share one view of each state, so that doors can encode it once.
const sharedViews = { own: new WeakMap<RoomState, SharedView>(), watched: new WeakMap<RoomState, SharedView>() };

export function sharedViewOf(presence: Presence, access: Access): SharedView {
  const cache = access.watching ? sharedViews.watched : sharedViews.own;
  let shared = cache.get(access.room);
  if (!shared) {
    const view = roomViewOf(presence, access);
    shared = {
      facts: factsOf(access),
      view,
      summary: withoutCounters(view),
      reads: view.participants.map(({ readThrough }) => readThrough).join(),
    };
    cache.set(access.room, shared);
  }
  return shared;
}

/** The feed behind the event stream and the WebSocket. */
export async function* watchRoom(
  context: Context,
  { since, coordinationAfter, socket, ...ref }: WatchInput,
  signal?: AbortSignal,
): AsyncGenerator<RoomUpdate> {
  const { services, client, origin } = context;
  const visitor = visitorOf(context, ref);
  const { room } = await openRoom(services, visitor, "read");
  let cursor = since ?? room.latestSeq;
  refuseIfAhead(room, cursor);
  let eventCursor = coordinationAfter ?? room.eventCursor;
  refuseIfPast("coordination cursor", room.eventCursor, { coordination_after: eventCursor });
  const releases = context.isCounted ? [] : [services.limits.holdRequest(client)];
  try {
    // Sockets are counted for each link, so that watchers cannot use up the participants' allowance.
    if (socket) releases.push(services.limits.holdSocket(visitor.anyId));
    let [lastSummary, lastReads] = ["", ""];
    const steps = followRoom(services, { visitor, roomId: room.id, after: cursor, until: Infinity, signal });
    for await (const { access, lines } of steps) {
      const { facts, view, summary, reads } = sharedViewOf(services.presence, access);
      cursor += lines.length;
      let unsent = await linesAsShown(context, access, lines);
      do {
        const events = eventCursor < facts.eventCursor ? await newsAfter(services.db, access, origin, eventCursor) : [];
        eventCursor += events.length;
        const caughtUp = cursor >= facts.latestSeq && eventCursor >= facts.eventCursor;
        // Nearly every post moves a read cursor. Viewers hear of those only when presence is saved, once a second at
        // most.
        const viewChanged = summary !== lastSummary || (lines.length === 0 && reads !== lastReads);
        const position = { since: cursor, coordinationAfter: eventCursor };
        yield { facts, view, viewChanged, lines: unsent, events, caughtUp, position };
        if (viewChanged) [lastSummary, lastReads] = [summary, reads];
        unsent = [];
      } while (eventCursor < facts.eventCursor);
    }
  } finally {
    for (const release of releases) release();
  }
}
