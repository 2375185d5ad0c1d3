import { formatSize } from "../platform/byte-sizes";
import type { Config } from "../platform/config";
import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import { FILE_LIMITS } from "./limits";

const inWords = (bytes: number): string => formatSize(bytes) + (bytes < 1024 ? "" : ` (${bytes} bytes)`);

export function refuseIfTooLarge({ fileMaxBytes }: Config, size: number): void {
  if (size > fileMaxBytes) throw new Refusal("file_too_large", `A file may have at most ${inWords(fileMaxBytes)}.`);
}

/** Call it under the room's lock, so that uploads side by side cannot pass the limit together. */
export async function refuseUnlessSpace(
  { roomFilesMaxBytes: most }: Config,
  tx: Transaction,
  file: { id: string; roomId: string; size: number },
): Promise<void> {
  const others = await tx.file.aggregate({
    where: { roomId: file.roomId, id: { not: file.id }, OR: [{ discardAt: null }, { discardAt: { gt: new Date() } }] },
    _sum: { size: true },
    _count: true,
  });
  if (others._count >= FILE_LIMITS.perRoom) {
    throw new Refusal("room_files_full", `A room holds at most ${FILE_LIMITS.perRoom} files.`);
  }
  const left = Math.max(0, most - (others._sum.size ?? 0));
  if (file.size <= left) return;
  throw new Refusal(
    "room_files_full",
    `A room's files may have ${inWords(most)} together, which leaves ${inWords(left)}.`,
  );
}
