import type { Transaction } from "../platform/database/database";
import type { Participant, Room } from "../platform/database/generated/client";
import { rulesOf } from "./admission";
import { toLine, UNSHOWN_COLUMNS, type Line } from "./log/line";
import type { Term } from "./terms/terms";

export type { Participant, Room };

export const TAIL_LENGTH = 16;

/** A room at one version, with all that its rules need. It is never changed: a change makes a new one. */
export interface RoomState extends Readonly<Room> {
  readonly participants: readonly Participant[];
  /** The newest lines, so that a woken reader needs no query. */
  readonly tail: readonly Line[];
  /** Counts the participants that were not loaded. Only a list of rooms leaves some out. */
  readonly unloaded?: { all: number; present: number };
}

/** Loads a room by its id or its watch id. */
export async function loadRoomState(db: Transaction, anyId: string): Promise<RoomState | null> {
  const room = await db.room.findFirst({ where: { OR: [{ id: anyId }, { watchId: anyId }] } });
  if (!room) return null;
  const participants = await db.participant.findMany({ where: { roomId: room.id }, orderBy: { position: "asc" } });
  const tail = await db.line.findMany({
    where: { roomId: room.id, seq: { gt: room.latestSeq - TAIL_LENGTH, lte: room.latestSeq } },
    orderBy: { seq: "asc" },
    omit: UNSHOWN_COLUMNS,
  });
  return { ...room, participants, tail: tail.map(toLine) };
}

/** Returns the participants who count as being in the room. In a seated room, members speak without taking a seat. */
export function seatedIn(room: RoomState): readonly Participant[] {
  return rulesOf(room).hasSeats ? room.participants.filter(({ kind }) => kind !== "member") : room.participants;
}

export function presentIn(room: RoomState): Participant[] {
  return seatedIn(room).filter(({ leftAt }) => leftAt === null);
}

export function seatWithId({ participants }: RoomState, id: string): Participant {
  const seat = participants.find((each) => each.id === id);
  if (!seat) throw new Error("The room has no such participant.");
  return seat;
}

export function termsOf({ terms }: Pick<Room, "terms">): Term[] {
  return terms as unknown as Term[];
}

export function statusOf({ closedAt }: RoomState): "open" | "closed" {
  return closedAt ? "closed" : "open";
}

export function expires(room: RoomState): boolean {
  return room.sweepAt !== null;
}

export function hasExpired(room: RoomState): boolean {
  return expires(room) && room.expiresAt.getTime() <= Date.now();
}
