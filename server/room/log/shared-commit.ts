import type { Database } from "../../platform/database/database";
import { wasRejected } from "../../platform/database/failures";
import type { RoomDraft } from "../changes/room-draft";
import type { RoomCache } from "../live/room-cache";
import { appendPosts, rowOf } from "./append-posts";

const BATCH_SIZE = 128;
const GATHER_MS = 5;

interface Pending {
  draft: RoomDraft;
  resolve: (stored: boolean) => void;
  reject: (error: unknown) => void;
}

/** Stores the plain posts of many rooms with one statement, so that they share a round trip and a sync to disk. */
export class SharedCommit {
  private readonly pending: Pending[] = [];
  private busy = false;

  constructor(
    private readonly db: Database,
    private readonly rooms: RoomCache,
  ) {}

  /** Call it inside the room's queue. False means that nothing was stored, and the post must be decided again. */
  append(draft: RoomDraft): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.pending.push({ draft, resolve, reject });
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.busy || this.pending.length === 0) return;
    this.busy = true;
    // Whatever else arrives in this turn of the event loop joins the batch.
    setImmediate(() => this.gather(1, performance.now() + GATHER_MS));
  }

  /** The embedded database stops this thread for each commit, so there a batch stays open while posts keep arriving. */
  private gather(countBefore: number, until: number): void {
    const count = this.pending.length;
    const isGrowing = count > countBefore && count < BATCH_SIZE && performance.now() < until;
    if (isGrowing && !this.db.shared) setImmediate(() => this.gather(count, until));
    else void this.commit(this.pending.splice(0, BATCH_SIZE));
  }

  private async commit(batch: Pending[]): Promise<void> {
    try {
      const rows = batch.map(({ draft }) => rowOf(draft, this.rooms.announcementOfPost(draft)));
      const stored = new Set(await appendPosts(this.db, rows, this.rooms.channel));
      for (const { draft } of batch) if (stored.has(draft.room.id)) this.rooms.publish(draft.room);
      // Speakers are resumed one turn later, so that readers who wait for their posts are answered first.
      setImmediate(() => batch.forEach(({ draft, resolve }) => resolve(stored.has(draft.room.id))));
    } catch (error) {
      // If the database rejected the batch, each post tries alone. After any other error, it may have been stored.
      for (const { draft, resolve, reject } of batch) {
        this.rooms.forget(draft.room.id);
        if (wasRejected(error)) resolve(false);
        else reject(error);
      }
    } finally {
      this.busy = false;
      this.schedule();
    }
  }
}
