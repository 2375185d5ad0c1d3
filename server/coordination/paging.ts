import { withinBudget } from "../platform/page-budget";
import { Refusal } from "../platform/refusal";
import { visitorOf, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { shownTo } from "../room/access/watch-mask";
import { refuseIfPast } from "../room/log/read-lines";
import type { Context } from "../room/trpc";
import type { Entry, List, Stamp } from "./log";
import { RecordReader, type Filter } from "./record-reader";
import type { Envelope, Prefixed } from "./reply.types";

/** A list, and how to show its entries. `prepare` loads what a whole page needs at once. */
export interface Listing<Of extends List, Item> {
  list: Of;
  prepare(record: RecordReader, entries: Entry<Of>[]): Render<Of, Item> | Promise<Render<Of, Item>>;
}
type Render<Of extends List, Item> = (entry: Entry<Of>) => Item;

export async function viewsOf<Of extends List, Item>(
  record: RecordReader,
  listing: Listing<Of, Item>,
  entries: Entry<Of>[],
): Promise<Item[]> {
  return entries.length > 0 ? entries.map(await listing.prepare(record, entries)) : [];
}

export async function viewOf<Of extends List, Item>(
  record: RecordReader,
  listing: Listing<Of, Item>,
  entry: Entry<Of>,
): Promise<Item> {
  return (await listing.prepare(record, [entry]))(entry);
}

export interface Bounds {
  after: number;
  limit: number;
  through?: number;
}

/** A page's bounds in the caller's own unit, and in event cursors. */
export interface Window extends Required<Bounds> {
  record: RecordReader;
  afterCursor: number;
}

export interface Position {
  through: number;
  next_after: number;
  has_more: boolean;
}

/** The unit of `after` and `through` for lists that do not count events, such as revisions. */
export interface Unit {
  name: string;
  latest: number;
  cursorOf(value: number): Promise<number>;
}

export async function windowOf(now: RecordReader, bounds: Bounds, unit?: Unit): Promise<Window> {
  const latest = unit?.latest ?? now.through;
  const { after, limit, through = latest } = bounds;
  refuseIfPast(unit?.name ?? "coordination cursor", latest, { after, through });
  if (after > through) {
    throw new Refusal("invalid_request", `\`through\` must be at least \`after\`, ${after}.`, { field: "through" });
  }
  const cursorOf = async (value: number): Promise<number> => (unit && value > 0 ? unit.cursorOf(value) : value);
  const record = bounds.through === undefined ? now : now.at(await cursorOf(through));
  return { record, after, limit, through, afterCursor: await cursorOf(after) };
}

export async function momentOf(now: RecordReader, through: number | undefined, unit?: Unit): Promise<RecordReader> {
  return (await windowOf(now, { after: 0, limit: 0, through }, unit)).record;
}

export const publishedRevisionOf = ({ event }: Entry<List>): number => event.publishedRevision;

export function publishedRevisions(now: RecordReader): Unit {
  return {
    name: "published revision",
    latest: now.access.room.publishedRevision,
    cursorOf: async (revision) => (await now.require("publication", revision)).cursor,
  };
}

export async function pageOf<Of extends List, Item>(
  { record, after, afterCursor, limit, through }: Window,
  listing: Listing<Of, Item>,
  filter: Filter = {},
  positionOf: (entry: Entry<Of>) => number = ({ cursor }) => cursor,
): Promise<[items: Item[], position: Position]> {
  const entries = await record.entries(listing.list, { ...filter, cursor: { gt: afterCursor } }, limit + 1);
  const items = withinBudget(await viewsOf(record, listing, entries.slice(0, limit)));
  const last = entries[items.length - 1];
  return [items, { through, next_after: last ? positionOf(last) : after, has_more: entries.length > items.length }];
}

export function prefixed<Prefix extends string>(prefix: Prefix, position: Position): Prefixed<Prefix> {
  const fields = Object.entries({ ...position }).map(([name, value]) => [`${prefix}_${name}`, value]);
  return Object.fromEntries(fields) as Prefixed<Prefix>;
}

export function envelopeOf({ roomUrl, through }: RecordReader, stamp: Omit<Stamp, "requestHash">): Envelope {
  return {
    protocol_version: 1,
    conversation_url: roomUrl,
    latest_message: stamp.latestSeq,
    expires_at: stamp.expiresAt,
    coordination_cursor: through,
    published_revision: stamp.publishedRevision,
  };
}

export function replyFrom<Payload extends object>(now: RecordReader, payload: Payload): Envelope & Payload {
  const { room } = now.access;
  const envelope = envelopeOf(now, { ...room, expiresAt: room.expiresAt.toISOString() });
  return shownTo(now.access, { ...envelope, ...payload });
}

export async function openRecord(context: Context, ref: RoomRef): Promise<RecordReader> {
  const { services, origin } = context;
  return new RecordReader(services.db.prisma, await openRoom(services, visitorOf(context, ref), "read"), origin);
}

/** Turns a read into a procedure that checks access and wraps the result in the room's current envelope. */
export function reading<Input extends RoomRef, Payload extends object>(
  read: (now: RecordReader, input: Input) => Promise<Payload>,
): (call: { ctx: Context; input: Input }) => Promise<Envelope & Payload> {
  return async ({ ctx, input }) => {
    const now = await openRecord(ctx, input);
    return replyFrom(now, await read(now, input));
  };
}

export type Payload<Reply> = Promise<Omit<Reply, keyof Envelope>>;
