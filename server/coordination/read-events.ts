import type { z } from "zod";
import type { Database } from "../platform/database/database";
import { withinBudget } from "../platform/page-budget";
import { visitorOf, type Access } from "../room/access/access";
import { shownTo } from "../room/access/watch-mask";
import { waitForChange } from "../room/live/follow-room";
import type { RoomState } from "../room/room-state";
import type { Context } from "../room/trpc";
import type { eventsInput } from "./input.types";
import type { EventView } from "./object.types";
import { openRecord, replyFrom, windowOf, type Position, type Window } from "./paging";
import { erasedMeanwhile, loggedOf, RecordReader } from "./record-reader";
import type { EventsReply } from "./reply.types";
import { eventViewOf, type AnyEvent } from "./views/events";

const CATCH_UP_EVENTS = 100;

async function eventsAfter(record: RecordReader, after: number, limit: number): Promise<EventView[]> {
  const last = Math.min(after + limit, record.through);
  if (last <= after) return [];
  const rows = await record.db.roomEvent.findMany({
    where: { roomId: record.access.room.id, cursor: { gt: after, lte: last } },
    orderBy: { cursor: "asc" },
  });
  if (rows.length === 0) throw erasedMeanwhile();
  return rows.map((row) => eventViewOf(record, loggedOf<AnyEvent>(row)));
}

export async function eventPageOf({ record, after, limit, through }: Window): Promise<[EventView[], Position]> {
  const events = withinBudget(await eventsAfter(record, after, limit));
  const next = after + events.length;
  return [events, { through, next_after: next, has_more: next < through }];
}

/** Returns a page of the event log. If there are no new events, it waits up to `wait` seconds for one. */
export async function readEvents(
  context: Context,
  input: z.infer<typeof eventsInput>,
  signal?: AbortSignal,
): Promise<EventsReply> {
  let now = await openRecord(context, input);
  if (input.wait > 0 && input.after === now.through && input.through === undefined) {
    const wait = { visitor: visitorOf(context, input), roomId: now.access.room.id, seconds: input.wait, signal };
    await waitForChange(context.services, wait, (access) => {
      if (access.room.eventCursor >= now.through) now = new RecordReader(now.db, access, context.origin);
      return now.through > input.after;
    });
  }
  const [events, position] = await eventPageOf(await windowOf(now, input));
  return replyFrom(now, { events, ...position });
}

export type EventNews = Omit<EventView, "body">;

// Viewers who are woken together share one query, and doors can encode what it gives once.
const pendingNews = new WeakMap<RoomState, Map<string, Promise<EventNews[]>>>();

/** The next events for a stream or a socket, without their bodies. */
export function newsAfter(db: Database, access: Access, origin: string, after: number): Promise<EventNews[]> {
  const record = new RecordReader(db.prisma, access, origin);
  const ofState = pendingNews.get(access.room) ?? new Map<string, Promise<EventNews[]>>();
  const key = `${record.roomUrl} ${after}`;
  const news =
    ofState.get(key) ??
    eventsAfter(record, after, CATCH_UP_EVENTS)
      .then((events) => events.map(({ body, ...event }) => shownTo(access, event)))
      .finally(() => ofState.delete(key));
  pendingNews.set(access.room, ofState.set(key, news));
  return news;
}
