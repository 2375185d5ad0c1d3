import { LRUCache } from "lru-cache";
import type { Database, Statement } from "../../platform/database/database";
import type { Log } from "../../platform/log";
import type { RoomCache } from "../live/room-cache";
import type { Participant } from "../room-state";

type PresenceState = Pick<
  Participant,
  "id" | "roomId" | "lastSeenAt" | "cursor" | "cornerCursor" | "concernCursor" | "shownSeq" | "waitingUntil"
>;

/** A participant's presence, in the JSON form in which other instances get it. */
type Note = Omit<PresenceState, "lastSeenAt" | "waitingUntil"> & { lastSeenAt: string; waitingUntil: string | null };

const SAVE_DELAY_MS = 1000;

const SAVE: Statement = {
  name: "save_presence",
  text: `
    WITH presence AS (
      SELECT seen.*
      FROM json_to_recordset($1::json)
        AS seen(id uuid, "lastSeenAt" timestamptz, cursor int, "cornerCursor" int, "concernCursor" int, "shownSeq" int,
                "waitingUntil" timestamptz, announcement text),
      LATERAL (SELECT FROM "Participant" WHERE id = seen.id FOR NO KEY UPDATE SKIP LOCKED) AS free
    )
    UPDATE "Participant" AS stored
    SET cursor = greatest(stored.cursor, presence.cursor),
        "cornerCursor" = greatest(stored."cornerCursor", presence."cornerCursor"),
        "concernCursor" = greatest(stored."concernCursor", presence."concernCursor"),
        "shownSeq" = greatest(stored."shownSeq", presence."shownSeq"),
        "lastSeenAt" = greatest(stored."lastSeenAt", presence."lastSeenAt"),
        "waitingUntil" = CASE WHEN presence."lastSeenAt" < stored."lastSeenAt"
                              THEN stored."waitingUntil" ELSE presence."waitingUntil" END
    FROM presence
    WHERE stored.id = ANY (ARRAY(SELECT id FROM presence)) AND stored.id = presence.id
    RETURNING CASE WHEN announcement IS NOT NULL THEN pg_notify($2::text, announcement)::text END`,
};

function merged(one: PresenceState, other: PresenceState): PresenceState {
  const { id, roomId, lastSeenAt, waitingUntil } = one.lastSeenAt.getTime() < other.lastSeenAt.getTime() ? other : one;
  return {
    id,
    roomId,
    lastSeenAt,
    waitingUntil,
    cursor: Math.max(one.cursor, other.cursor),
    cornerCursor: Math.max(one.cornerCursor, other.cornerCursor),
    concernCursor: Math.max(one.concernCursor, other.concernCursor),
    shownSeq: Math.max(one.shownSeq, other.shownSeq),
  };
}

/**
 * When each participant was last seen, how far it has read, and whether it is waiting. That changes with every call,
 * so it is saved a moment later, in batches. A crash loses that moment, which can repeat a message but not skip one.
 */
export class Presence {
  private readonly states = new LRUCache<string, PresenceState>({ max: 50_000 });
  private readonly unsaved = new Map<string, PresenceState>();
  private readonly staleRosters = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly db: Database,
    private readonly rooms: RoomCache,
    private readonly log: Log,
  ) {
    rooms.onNote = (note) => this.hear(JSON.parse(note) as Note);
  }

  of(participant: Participant): PresenceState {
    const here = this.states.get(participant.id);
    return here ? merged(here, participant) : participant;
  }

  /** The participant is waiting for a message, until the given time in epoch milliseconds. */
  waits(participant: Participant, until: number): void {
    this.record(participant, { waitingUntil: new Date(until) });
  }

  /** The participant's call has ended, having been handed the log up to `cursor`. */
  answered(participant: Participant, cursor: number): void {
    this.record(participant, { cursor });
  }

  /** The participant has been handed its corner up to `seq`. */
  sentCorner(participant: Participant, seq: number): void {
    this.record(participant, { cornerCursor: seq });
  }

  /** The participant has been handed what concerns it in the record, up to that event. */
  sentRecord(participant: Participant, concernCursor: number): void {
    this.record(participant, { concernCursor });
  }

  /** The seat's person or hosted voice, which has no token, has been shown the log up to `seq`. */
  shown(participant: Participant, seq: number): void {
    if (seq > this.of(participant).shownSeq) this.record(participant, { shownSeq: seq });
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    await this.save();
  }

  private record(participant: Participant, changes: Partial<PresenceState>): void {
    const known = this.of(participant);
    // The new state must count as the latest, also when the clock has stepped back.
    const lastSeenAt = new Date(Math.max(Date.now(), known.lastSeenAt.getTime()));
    const { id, roomId, cursor, cornerCursor, concernCursor, shownSeq } = known;
    const seen = { id, roomId, cursor, cornerCursor, concernCursor, shownSeq, lastSeenAt, waitingUntil: null };
    const state = merged(Object.assign(seen, changes), known);
    this.states.set(id, state);
    this.unsaved.set(id, state);
    this.timer ??= setTimeout(() => void this.save(), SAVE_DELAY_MS);
  }

  /** Takes in presence from another instance. The note carries all of it, so the cached room need not be dropped. */
  private hear({ lastSeenAt, waitingUntil, ...rest }: Note): void {
    const heard = {
      ...rest,
      lastSeenAt: new Date(lastSeenAt),
      waitingUntil: waitingUntil ? new Date(waitingUntil) : null,
    };
    this.states.set(heard.id, merged(heard, this.states.get(heard.id) ?? heard));
    this.refreshSoon(heard.roomId);
  }

  /** Refreshes a room's viewers once, however many of its participants were seen. */
  private refreshSoon(roomId: string): void {
    if (this.staleRosters.has(roomId)) return;
    this.staleRosters.add(roomId);
    queueMicrotask(() => {
      this.staleRosters.delete(roomId);
      this.rooms.refresh(roomId);
    });
  }

  private async save(): Promise<void> {
    const states = [...this.unsaved.values()];
    this.unsaved.clear();
    this.timer = undefined;
    if (states.length === 0) return;
    for (const { roomId } of states) this.refreshSoon(roomId);
    const rows = states.map((state) => ({
      ...state,
      announcement: this.db.shared ? this.rooms.announcement(state.roomId, 0, JSON.stringify(state)) : null,
    }));
    await this.db.run(SAVE, [JSON.stringify(rows), this.rooms.channel]).catch((err: unknown) => {
      this.log.warn({ err }, "Presence could not be saved");
    });
  }
}
