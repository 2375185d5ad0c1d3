import { statfsSync } from "node:fs";

export const MIB = 1024 * 1024;

/** How long a reading of the free space is trusted. Little can be written in that time. */
export const DISK_FRESH_MS = 100;

export function freeBytesIn(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}
