import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Database, Statement, Transaction } from "../../platform/database/database";
import type { Hub } from "../../platform/hub";
import { loadRoomState, type RoomState } from "../room-state";
import { catchUp, type Outdated } from "./catch-up";

export const ROOM_CHANNEL = "parlour_rooms";

/** The version that marks an erased room. No real state is ever as new, so none can enter the cache again. */
export const ERASED = Number.MAX_SAFE_INTEGER;

/** The note that an announcement carries if its change only added a line. */
export const ONLY_A_LINE = "+";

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
  private readonly loads = new Map<string, Promise<RoomState | null>>();
  /** Receives every other note from another instance. Such a note does not change the room's version. */
  onNote: (note: string) => void = () => undefined;

  private constructor(
    private readonly db: Database,
    private readonly hub: Hub,
  ) {}

  static async open(db: Database, hub: Hub): Promise<RoomCache> {
    const cache = new RoomCache(db, hub);
    if (db.shared) {
      await db.listen(ROOM_CHANNEL, {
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

  /** What to NOTIFY on `ROOM_CHANNEL` about a change, or null where no other instance can exist. */
  announcement(roomId: string, version: number, note = ""): string | null {
    return this.db.shared ? `${this.instanceId} ${roomId} ${version} ${note}` : null;
  }

  async announce(tx: Transaction, roomId: string, version: number): Promise<void> {
    const payload = this.announcement(roomId, version);
    if (payload) await tx.$executeRaw`SELECT pg_notify(${ROOM_CHANNEL}, ${payload})`;
  }

  private hear(payload: string): void {
    const [instanceId, roomId, version, note] = payload.split(" ");
    if (!roomId || instanceId === this.instanceId) return;
    if (note === ONLY_A_LINE) this.outdate(roomId, Number(version));
    else if (note) this.onNote(note);
    else this.forget(roomId, Number(version));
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
