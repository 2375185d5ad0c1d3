import { LRUCache } from "lru-cache";
import { formatLimit } from "../byte-sizes";
import type { Config } from "../config";
import { Refusal } from "../refusal";
import { DailyAllowance } from "./daily-allowance";
import { DISK_FRESH_MS, freeBytesIn } from "./free-disk";

/** An organization's id, or null for all guests together. */
export type Holder = string | null;

export interface Write {
  bytes: number;
  /** Absent for the server's own writes, which are counted and never refused. */
  client?: string;
  /** Absent for data that belongs to no room. */
  holder?: Holder;
  /** Marks a small write, such as a vote or a new setting, that must stay possible after a limit is reached. */
  isHousekeeping?: boolean;
  /** True if the bytes are already on disk and only move to another holder's quota. */
  isMove?: boolean;
}

const HOUSEKEEPING_BYTES_A_DAY = 1024 * 1024;
/**
 * How long a measurement of a holder's use is trusted. In between, each write is added and each erased room is
 * subtracted, which misses little but other instances' writes. On the embedded database, measuring blocks requests.
 */
const USE_FRESH_MS = { shared: 30_000, embedded: 3_600_000, beforeRefusing: 5000 };
/** The pause after a measurement is this many times its length, so measuring takes at most 5% of the time. */
const PAUSE_PER_MEASUREMENT = 19;
const HOLDERS_KEPT = 10_000;

interface Use {
  bytes: number;
  /** On the monotonic clock. */
  measuredAt: number;
  tookMs: number;
}

function diskNearlyFull(): Refusal {
  const message = "The server's disk is nearly full, so it stores nothing new. Reading, exporting and deleting go on.";
  return new Refusal("storage_full", message, { retryAfterSeconds: 60 });
}

/** Enforces the operator's storage limits. The checks run in memory, so that a post needs no extra query. */
export class StorageLimits {
  /** Whether any limit is set. If none is, callers need not work out a write's size. */
  readonly isOn: boolean;
  /** Whether a quota is set. If none is, callers need not look up a room's holder or size. */
  readonly hasQuotas: boolean;
  private readonly daily: DailyAllowance | undefined;
  private readonly housekeeping = new DailyAllowance(HOUSEKEEPING_BYTES_A_DAY);
  private readonly uses = new LRUCache<string, Use>({ max: HOLDERS_KEPT });
  private disk = { freeBytes: 0, readAt: -Infinity };

  constructor(private readonly config: Pick<Config, "storage" | "dataDir" | "databaseUrl">) {
    const { clientDaily, organization, guests } = config.storage;
    this.hasQuotas = organization !== undefined || guests !== undefined;
    this.isOn = Object.values(config.storage).some((limit) => limit !== undefined);
    this.daily = clientDaily === undefined ? undefined : new DailyAllowance(clientDaily);
  }

  quotaOf(holder: Holder | undefined): number | undefined {
    if (holder === undefined) return undefined;
    return holder === null ? this.config.storage.guests : this.config.storage.organization;
  }

  /** Whether the holder's use must be measured before this write can be judged. */
  needsMeasuring({ bytes, client, holder }: Write): boolean {
    const quota = this.quotaOf(holder);
    if (quota === undefined || client === undefined) return false;
    const use = this.uses.get(String(holder));
    if (!use) return true;
    const usual = this.config.databaseUrl ? USE_FRESH_MS.shared : USE_FRESH_MS.embedded;
    const freshMs = use.bytes + bytes > quota ? USE_FRESH_MS.beforeRefusing : usual;
    return performance.now() - use.measuredAt > Math.max(freshMs, use.tookMs * PAUSE_PER_MEASUREMENT);
  }

  free(holder: Holder, bytes: number): void {
    const use = this.uses.peek(String(holder));
    if (use) use.bytes = Math.max(0, use.bytes - bytes);
  }

  async measure(holder: Holder, bytesHeld: () => Promise<number>): Promise<void> {
    const startedAt = performance.now();
    const bytes = await bytesHeld();
    const measuredAt = performance.now();
    this.uses.set(String(holder), { bytes, measuredAt, tookMs: measuredAt - startedAt });
  }

  allows(write: Write): boolean {
    return this.refusalOf(write) === null;
  }

  /** Counts a write or refuses it. Returns a function that undoes the count, for use if the write is not stored. */
  take(write: Write): () => void {
    const { bytes, client, isHousekeeping } = write;
    const refusal = this.refusalOf(write);
    if (refusal && !(isHousekeeping && this.housekeeping.covers(client ?? "", bytes))) throw refusal;
    const allowance = refusal ? this.housekeeping : this.daily;
    this.count(write, allowance, bytes);
    return () => this.count(write, allowance, -bytes);
  }

  /** Rechecks the disk during a long write, such as an upload, because others may have filled it meanwhile. */
  refuseIfDiskIsLow(): void {
    if (this.wouldLeaveTooLittleDisk(0)) throw diskNearlyFull();
  }

  private count({ client, holder, isMove }: Write, allowance: DailyAllowance | undefined, bytes: number): void {
    const use = holder === undefined ? undefined : this.uses.peek(String(holder));
    if (use) use.bytes += bytes;
    if (isMove) return;
    if (client !== undefined) allowance?.spend(client, bytes);
    this.disk.freeBytes -= bytes;
  }

  private refusalOf({ bytes, client, holder, isMove }: Write): Refusal | null {
    if (client === undefined) return null;
    if (!isMove && this.wouldLeaveTooLittleDisk(bytes)) return diskNearlyFull();
    const quota = this.quotaOf(holder);
    if (quota !== undefined && (this.uses.get(String(holder))?.bytes ?? 0) + bytes > quota) {
      const rooms = holder ? "An organization's rooms" : "All guests' rooms together";
      const hint = holder
        ? undefined
        : "Claim the room for an organization, delete a room, or tell the server's operator.";
      return new Refusal(
        "storage_quota",
        `${rooms} may hold ${formatLimit(quota)}, and this would pass that.`,
        {},
        hint,
      );
    }
    if (isMove || !this.daily || this.daily.covers(client, bytes)) return null;
    const message = `One client may store ${formatLimit(this.daily.most)} a day, and this would pass that.`;
    return new Refusal("daily_bytes_spent", message, { retryAfterSeconds: this.daily.secondsLeft });
  }

  private wouldLeaveTooLittleDisk(bytes: number): boolean {
    const { minFreeDisk } = this.config.storage;
    if (minFreeDisk === undefined) return false;
    const now = performance.now();
    if (now - this.disk.readAt > DISK_FRESH_MS)
      this.disk = { freeBytes: freeBytesIn(this.config.dataDir), readAt: now };
    return this.disk.freeBytes - bytes < minFreeDisk;
  }
}
