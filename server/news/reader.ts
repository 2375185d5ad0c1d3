import { cornerStartOf, hasCornerNews } from "../agents/corner-news";
import type { Access, Visitor } from "../room/access/access";
import { Presence } from "../room/participants/presence";
import { holderOf } from "../room/participants/reserved-names";
import { seatWithId, type Participant } from "../room/room-state";
import type { ReadLogInput } from "./news.inputs";

/** Someone who reads a room, and how far they have come in its three sources of news: the log, the corner and the record. */
export interface Reader {
  visitor: Visitor;
  access: Access;
  /** The last line of the log that it has. */
  after: number;
  /** The last line of its seat's corner that it has. */
  cornerAfter: number;
  /** Null if it is told nothing of the coordination record. */
  record: RecordPosition | null;
}

interface RecordPosition {
  /** The seat whose concerns it is told. */
  seatId: string;
  after: number;
  /** Only the seat's own credential moves the cursor that the server keeps for it. */
  isOwn: boolean;
}

export function ownRecordPosition(presence: Presence, seat: Participant, since?: number | null): RecordPosition {
  return { seatId: seat.id, after: since ?? (seat.concernSeq && presence.of(seat).concernCursor), isOwn: true };
}

type Cursors = Pick<ReadLogInput, "cornerSince" | "coordinationSince" | "as">;

/** The record is public, so a reader with no token may give a name. Without a cursor it is told only what comes next. */
function recordPositionOf(
  presence: Presence,
  access: Access,
  { coordinationSince, as }: Cursors,
): RecordPosition | null {
  const { room, participant, isPerson } = access;
  if (participant) return isPerson ? null : ownRecordPosition(presence, participant, coordinationSince);
  const named = as ? holderOf(room, as) : undefined;
  return named ? { seatId: named.id, after: coordinationSince ?? room.eventCursor, isOwn: false } : null;
}

export function readerOf(
  presence: Presence,
  visitor: Visitor,
  access: Access,
  after: number,
  cursors: Cursors,
): Reader {
  const cornerAfter = cornerStartOf(presence, access, cursors.cornerSince);
  return { visitor, access, after, cornerAfter, record: recordPositionOf(presence, access, cursors) };
}

/** The seat whose cursor a read moves. A person who looks on must not move their agent's. */
export function trackedSeatOf({ access }: Reader): Participant | null {
  return access.isPerson ? null : access.participant;
}

export function hasRecordNews({ access: { room }, record }: Reader): boolean {
  return !!record && room.eventCursor > record.after && seatWithId(room, record.seatId).concernSeq > record.after;
}

/** Whether the corner or the record has something new. Neither writes a line in the log. */
export function hasNewsBesideLog(reader: Reader): boolean {
  return hasCornerNews(reader.access, reader.cornerAfter) || hasRecordNews(reader);
}
