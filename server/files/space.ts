import { formatSize } from "../platform/byte-sizes";
import type { Config } from "../platform/config";
import type { Transaction } from "../platform/database/database";
import type { File, Prisma } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import { FILE_LIMITS } from "./limits";

const inWords = (bytes: number): string => formatSize(bytes) + (bytes < 1024 ? "" : ` (${bytes} bytes)`);

export function refuseIfTooLarge({ fileMaxBytes }: Config, size: number): void {
  if (size > fileMaxBytes) throw new Refusal("file_too_large", `A file may have at most ${inWords(fileMaxBytes)}.`);
}

/** Refuses to add files to those that `held` selects, if together they would pass the room's limits. */
export async function refuseUnlessFitting(
  { roomFilesMaxBytes: most }: Config,
  tx: Transaction,
  held: Prisma.FileWhereInput,
  added: { size: number }[],
): Promise<void> {
  const others = await tx.file.aggregate({ where: held, _sum: { size: true }, _count: true });
  if (others._count + added.length > FILE_LIMITS.perRoom) {
    throw new Refusal("room_files_full", `A room holds at most ${FILE_LIMITS.perRoom} files.`);
  }
  const left = Math.max(0, most - (others._sum.size ?? 0));
  if (added.reduce((sum, { size }) => sum + size, 0) <= left) return;
  throw new Refusal(
    "room_files_full",
    `A room's files may have ${inWords(most)} together, which leaves ${inWords(left)}.`,
  );
}

/**
 * An upload must fit beside the room's named files and its uploader's own unused ones. Other people's unused uploads
 * do not count, or a stranger could take a party's space. Call it under the room's lock.
 */
export function refuseUnlessSpace(
  config: Config,
  tx: Transaction,
  file: Pick<File, "id" | "roomId" | "size" | "uploader">,
): Promise<void> {
  const { id, roomId, uploader } = file;
  const held = { roomId, id: { not: id }, OR: [{ discardAt: null }, { uploader, discardAt: { gt: new Date() } }] };
  return refuseUnlessFitting(config, tx, held, [file]);
}
