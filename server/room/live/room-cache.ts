import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Database, Statement, Transaction } from "../../platform/database/database";
import { Prisma } from "../../platform/database/generated/client";
import type { Hub } from "../../platform/hub";
import type { Keyring } from "../../platform/secrets/keyring";
import { RoomDraft } from "../changes/room-draft";
import { loadRoomState, type RoomState } from "../room-state";
import { announcementIn, lineIn, ONLY_A_LINE, payloadOf, withLine, type Announcement } from "./announcements";
import { catchUp, type Outdated } from "./catch-up";

/** The version that marks an erased room. No real state is ever as new, so none can enter the cache again. */
export const ERASED = Number.MAX_SAFE_INTEGER;

const CACHE_BYTES = 32 * 1024 * 1024;
const TRACKED_ROOMS = 50_000;

const READ_VERSION: Statement = { name: "read_version", text: `SELECT version::text FROM "Room" WHERE id = $1` };

function sizeOf({ participants, tail }: RoomState): number {
  return tail.reduce((bytes, line) => bytes + line.byteCount + 300, 1000 + participants.length * 600);
}

/**
 * The newest known state of the rooms in use. Whatever changes a room tells the cache after the commit, and the cache
 * wakes the room's readers. Other instances tell it through NOTIFY, in the commit itself.
 */
export class RoomCache {
  private readonly instanceId = randomUUID();
  private readonly states = new LRUCache<string, RoomState>({ maxSize: CACHE_BYTES, sizeCalculation: sizeOf });
  /** The newest version heard of for each room, so that a slow load or commit cannot put an old state back. */
  private readonly newestVersions = new LRUCache<string, number>({ max: TRACKED_ROOMS });
  private readonly idsByWatchId = new LRUCache<string, string>({ max: TRACKED_ROOMS });
  private readonly outdated = new LRUCache<string, Outdated>({
    maxSize: CACHE_BYTES / 2,
    sizeCalculation: ({ state }) => sizeOf(state),
  });
  /** The rooms that another instance has announced something about, and so is likely to have readers in. */
  private readonly usedElsewhere = new LRUCache<string, true>({ max: TRACKED_ROOMS });
  private readonly loads = new Map<string, Promise<RoomState | null>>();
  /** Receives every other note from another instance. Such a note does not change the room's version. */
  onNote: (note: string) => void = () => undefined;

  private constructor(
    private readonly db: Database,
    private readonly hub: Hub,
    /** Where to NOTIFY announcements. */
    readonly channel: string,
  ) {}

  static async open(db: Database, hub: Hub, keyring: Keyring): Promise<RoomCache> {
    // Any role that can connect to a database may use any of its channels, from any schema. Announcements hold room ids
    // and messages, so the channel has a name that only this server's instances can work out.
    const cache = new RoomCache(
      db,
      hub,
      `parlour_${keyring.derive(`room channel ${db.schema}`).toString("hex", 0, 16)}`,
    );
    if (db.shared) {
      await db.listen(cache.channel, {
        onNotification: (payload) => cache.hear(payload),
        onReconnect: () => cache.forgetAll(),
      });
    }
    return cache;
  }

  /** Returns the cached room, which may be one notification behind. Readers who are woken together share one load. */
  async known(anyId: string): Promise<RoomState | null> {
    const cached = this.peek(anyId);
    if (cached) return cached;
    const running = this.loads.get(anyId);
    if (running) return running;
    const load = this.load(anyId);
    this.loads.set(anyId, load);
    try {
      return await load;
    } finally {
      if (this.loads.get(anyId) === load) this.loads.delete(anyId);
    }
  }

  /** Returns the room with every commit that any instance acknowledged before this call. */
  async current(anyId: string): Promise<RoomState | null> {
    const cached = this.peek(anyId);
    if (cached && !this.db.shared) return cached;
    return cached && (await this.isNewest(cached)) ? cached : this.load(anyId);
  }

  /** Asks the database whether the room is still at this state's version. */
  async isNewest({ id, version }: RoomState): Promise<boolean> {
    return Number((await this.db.run(READ_VERSION, [id]))[0]) === version;
  }

  /** The room as a transaction sees it. */
  async seenBy(tx: Transaction, roomId: string): Promise<RoomState | null> {
    const row = await tx.room.findUnique({ where: { id: roomId }, select: { version: true } });
    return row && this.atVersion(tx, roomId, row.version);
  }

  /** `seenBy` for a transaction that has already read the room's version. */
  async atVersion(tx: Transaction, roomId: string, version: number): Promise<RoomState | null> {
    const cached = this.peek(roomId);
    return cached?.version === version ? cached : loadRoomState(tx, roomId);
  }

  peek(anyId: string): RoomState | undefined {
    return this.states.get(this.idsByWatchId.get(anyId) ?? anyId);
  }

  /** Takes a committed state, and wakes the room's readers. */
  publish(room: RoomState): void {
    this.keep(room);
    this.hub.ring(room.id);
  }

  /** Makes the room's viewers build the roster again. Views are cached by state object, so a copy is published. */
  refresh(roomId: string): void {
    const room = this.peek(roomId);
    if (room) this.publish({ ...room });
    else this.hub.ring(roomId);
  }

  /** Drops a room that has, or may have, changed, and wakes its readers to load it. */
  forget(roomId: string, newestVersion = 0): void {
    this.newestVersions.set(roomId, Math.max(newestVersion, this.newestVersions.get(roomId) ?? 0));
    this.states.delete(roomId);
    this.outdated.delete(roomId);
    this.loads.delete(roomId);
    this.hub.ring(roomId);
  }

  /** What to NOTIFY on `channel` about a change, or null where no other instance can exist. */
  announcement(roomId: string, version: number, note = ""): string | null {
    return this.db.shared ? payloadOf({ instanceId: this.instanceId, roomId, version, note }) : null;
  }

  /** `announcement` for a change that only adds a line. It carries the line if that may save another instance a read. */
  announcementOfPost({ room, lines: [entry] }: RoomDraft): string | null {
    const payload = this.announcement(room.id, room.version, ONLY_A_LINE);
    return payload && entry && this.usedElsewhere.has(room.id) ? withLine(payload, entry.line) : payload;
  }

  /** The SQL expression that announces a change in its own commit. It is empty where no other instance can exist. */
  notification(roomId: string, version: number): Prisma.Sql {
    const payload = this.announcement(roomId, version);
    return payload ? Prisma.sql`pg_notify(${this.channel}, ${payload})` : Prisma.empty;
  }

  private hear(payload: string): void {
    if (payload.startsWith(this.instanceId)) return;
    const heard = announcementIn(payload);
    this.usedElsewhere.set(heard.roomId, true);
    if (heard.note.startsWith(ONLY_A_LINE)) this.hearPost(heard);
    else if (heard.note) this.onNote(heard.note);
    else this.forget(heard.roomId, heard.version);
  }

  /** A line is taken from its announcement only on top of the version just before it. After a gap, the log is read. */
  private hearPost({ roomId, version, note }: Announcement): void {
    const state = this.states.peek(roomId);
    const line = state?.version === version - 1 && lineIn(note);
    if (line) this.publish(RoomDraft.replay(state, line));
    else this.outdate(roomId, version);
  }

  private outdate(roomId: string, version: number): void {
    const state = this.states.peek(roomId);
    const known = state ? { state, version: state.version } : this.outdated.get(roomId);
    this.forget(roomId, version);
    if (known && known.version >= version - 1) {
      this.outdated.set(roomId, { state: known.state, version: Math.max(version, known.version) });
    }
  }

  private forgetAll(): void {
    this.states.clear();
    this.outdated.clear();
    this.loads.clear();
    this.hub.ringAll();
  }

  private async load(anyId: string): Promise<RoomState | null> {
    const id = this.idsByWatchId.get(anyId) ?? anyId;
    const caughtUp = this.outdated.has(id) ? await catchUp(this.db, id, () => this.outdated.get(id)) : null;
    const room = caughtUp ?? (await loadRoomState(this.db.prisma, anyId));
    if (!room) return null;
    this.idsByWatchId.set(room.watchId, room.id);
    this.keep(room);
    return room;
  }

  private keep(room: RoomState): void {
    if (room.version < (this.newestVersions.get(room.id) ?? 0)) return;
    this.newestVersions.set(room.id, room.version);
    this.states.set(room.id, room);
  }
}
