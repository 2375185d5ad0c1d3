import type { Access } from "./access/access";
import { shownTo } from "./access/watch-mask";
import type { Line } from "./log/line";
import type { Presence } from "./participants/presence";
import { holderOf } from "./participants/reserved-names";
import type { Concern } from "./record-news.types";
import { seatWithId, type Participant, type RoomState } from "./room-state";
import type { Uses } from "./services";
import type { Context } from "./trpc";

// What the coordination record adds to a read. It writes no lines, so its news travels beside them, as the corner's does.

/** Whose concerns a caller hears, and after which event. */
export interface Hearing {
  seatId: string;
  after: number;
  /** Only the seat's own credential moves the cursor that is kept for it. */
  isOwn: boolean;
}

interface Asking {
  coordinationSince?: number | null;
  as?: string | null;
}

export function hearingAs(presence: Presence, seat: Participant, since?: number | null): Hearing {
  return { seatId: seat.id, after: since ?? (seat.concernSeq && presence.of(seat).concernCursor), isOwn: true };
}

/** The record is public, so a reader with no token may give a name. Without a cursor it hears only what comes next. */
export function hearingOf(presence: Presence, access: Access, { coordinationSince, as }: Asking): Hearing | null {
  const { room, participant, isPerson } = access;
  if (participant) return isPerson ? null : hearingAs(presence, participant, coordinationSince);
  const named = as ? holderOf(room, as) : undefined;
  return named ? { seatId: named.id, after: coordinationSince ?? room.eventCursor, isOwn: false } : null;
}

export function hasRecordNews(room: RoomState, hearing: Hearing | null | undefined): hearing is Hearing {
  return !!hearing && room.eventCursor > hearing.after && seatWithId(room, hearing.seatId).concernSeq > hearing.after;
}

/** A page of it. That counts as handed over unless the caller has hung up. */
export async function takeRecordNews(
  { services: { db, presence, features }, origin }: Context,
  access: Access,
  hearing: Hearing,
  signal: AbortSignal | undefined,
): Promise<Concern[]> {
  const seat = seatWithId(access.room, hearing.seatId);
  const concerns = await features.concernsOf(db, access, origin, seat, hearing);
  if (hearing.isOwn && !signal?.aborted) presence.heardRecord(seat, concerns.at(-1)?.cursor ?? seat.concernSeq);
  return shownTo(access, concerns);
}

/** A room in which nothing was published is not even asked. */
export function withCorrections(
  { db, features }: Uses<"db" | "features">,
  access: Access,
  lines: readonly Line[],
): readonly Line[] | Promise<readonly Line[]> {
  return access.room.publishedRevision > 0 && lines.length > 0 ? features.correctLines(db, access, lines) : lines;
}
