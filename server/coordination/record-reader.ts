import type { Transaction } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Access } from "../room/access/access";
import type { RoomEvent } from "../room/log/room-events";
import { shownIdOf } from "../room/room-view";
import type { Entry, Keys, List, Lists, Logged } from "./log";

export type Filter = Pick<Prisma.CoordinationEntryWhereInput, "id" | "cursor" | keyof Keys>;

const MISSING = {
  proposal: ["proposal_not_found", "proposal"],
  revision: ["proposal_not_found", "revision of a proposal"],
  publication: ["publication_not_found", "publication"],
  panel: ["publication_not_found", "publication of the panel"],
  request: ["request_not_found", "published request"],
  decision: ["decision_not_found", "published decision"],
  record: ["record_not_found", "accepted record"],
  correction: ["correction_not_found", "published correction"],
  dispute: ["report_not_found", "report"],
} as const;

export function loggedOf<Data>({ cursor, id, operation, createdAt, data }: RoomEvent): Logged<Data> {
  return { ...(data as object), cursor, eventId: id, operation, createdAt: createdAt.toISOString() } as Logged<Data>;
}

/** Reads a room's coordination record as it was at one event, so that the same read always gives the same result. */
export class RecordReader {
  readonly roomUrl: string;

  constructor(
    readonly db: Transaction,
    readonly access: Access,
    private readonly origin: string,
    readonly through = access.room.eventCursor,
  ) {
    this.roomUrl = `${origin}/${shownIdOf(access)}`;
  }

  at(through: number): RecordReader {
    return new RecordReader(this.db, this.access, this.origin, through);
  }

  url(path: string, query?: Record<string, string>): string {
    return `${this.roomUrl}/coordination/${path}${query ? `?${new URLSearchParams(query).toString()}` : ""}`;
  }

  private where(list: List, filter: Filter): Prisma.CoordinationEntryWhereInput {
    const { through } = this;
    return { ...filter, roomId: this.access.room.id, list, since: { lte: through }, until: { gt: through } };
  }

  /** Entries without their events, oldest first. A negative `take` takes the newest. */
  rows(list: List, filter: Filter, take?: number): Promise<(Keys & { id: string; cursor: number })[]> {
    const select = { id: true, cursor: true, parent: true, subject: true, status: true };
    return this.db.coordinationEntry.findMany({
      where: this.where(list, filter),
      orderBy: { cursor: "asc" },
      select,
      take,
    });
  }

  /** Loads events, and returns a function that looks each one up. */
  async events<Data>(cursors: number[]): Promise<(cursor: number) => Logged<Data>> {
    const where = { roomId: this.access.room.id, cursor: { in: cursors } };
    const rows = cursors.length > 0 ? await this.db.roomEvent.findMany({ where }) : [];
    const byCursor = new Map(rows.map((row) => [row.cursor, row]));
    return (cursor) => {
      const row = byCursor.get(cursor);
      if (!row) throw erasedMeanwhile();
      return loggedOf(row);
    };
  }

  async entries<Of extends List>(list: Of, filter: Filter, take?: number): Promise<Entry<Of>[]> {
    const rows = await this.rows(list, filter, take);
    const eventAt = await this.events<Lists[Of]>(rows.map(({ cursor }) => cursor));
    return rows.map((row) => ({ ...row, list, event: eventAt(row.cursor) }));
  }

  async find<Of extends List>(list: Of, filter: Filter): Promise<Entry<Of> | undefined> {
    return (await this.entries(list, filter))[0];
  }

  async require<Of extends keyof typeof MISSING>(list: Of, id: string | number, field?: string): Promise<Entry<Of>> {
    const entry = await this.find(list, { id: String(id) });
    if (entry) return entry;
    const [reason, noun] = MISSING[list];
    const when = this.through < this.access.room.eventCursor ? "had, at that moment," : "has";
    throw new Refusal(reason, `This room ${when} no such ${noun}.`, { field });
  }

  /** Counts in one query, and returns a function that totals the entries with given keys. */
  async tally(list: List, filter: Filter, by: (keyof Keys)[]): Promise<(keys?: Partial<Keys>) => number> {
    const groups = await this.db.coordinationEntry.groupBy({ where: this.where(list, filter), by, _count: true });
    return (keys = {}) =>
      groups
        .filter((group) => by.every((key) => keys[key] === undefined || keys[key] === group[key]))
        .reduce((total, group) => total + group._count, 0);
  }

  count(list: List, filter: Filter): Promise<number> {
    return this.db.coordinationEntry.count({ where: this.where(list, filter) });
  }
}

export function erasedMeanwhile(): Refusal {
  return new Refusal("room_deleted", "This room was erased while it was being read.");
}
