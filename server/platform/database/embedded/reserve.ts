import { randomBytes } from "node:crypto";
import { appendFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { DISK_FRESH_MS, freeBytesIn, MIB } from "../../storage/free-disk";

const FULL_BYTES = 64 * MIB;
/** The free space that the database needs: 16 MiB for a new write-ahead log file, and a little for its tables. */
const WORKING_BYTES = 24 * MIB;
/** This much is released only when the database starts, because crash recovery may need one more log file. */
const BYTES_FOR_A_START = 20 * MIB;
/** The reserve grows only while this much is free, so that it never takes a disk below MIN_FREE_DISK's default. */
const LEFT_FREE_BYTES = 96 * MIB;

/**
 * A file in DATA_DIR that reserves disk space for the database. When the disk fills up, the file shrinks, so that
 * starting, deleting and backing up still have the space that they need.
 */
export class Reserve {
  private readonly file: string;
  private checkedAt = -Infinity;

  constructor(private readonly dataDir: string) {
    this.file = join(dataDir, "reserve");
  }

  get freeBytes(): number {
    return freeBytesIn(this.dataDir);
  }

  releaseForStart(): void {
    this.release(0);
  }

  releaseForQuery(): void {
    const now = performance.now();
    if (now - this.checkedAt < DISK_FRESH_MS) return;
    this.checkedAt = now;
    this.release(BYTES_FOR_A_START);
  }

  /** Grows the file as far as the disk can spare the space. Requests are served between its steps. */
  async refill(): Promise<void> {
    // Zeros would take no space on a file system that compresses.
    const block = randomBytes(MIB);
    while (this.size < FULL_BYTES && this.freeBytes > LEFT_FREE_BYTES) {
      appendFileSync(this.file, block.subarray(0, FULL_BYTES - this.size));
      await setImmediate();
    }
  }

  private get size(): number {
    return statSync(this.file, { throwIfNoEntry: false })?.size ?? 0;
  }

  private release(keptBytes: number): void {
    const lacking = WORKING_BYTES - this.freeBytes;
    if (lacking > 0 && this.size > keptBytes) truncateSync(this.file, Math.max(keptBytes, this.size - lacking));
  }
}
