import type { Config } from "../platform/config";
import type { Transaction } from "../platform/database/database";
import { isUuid } from "../platform/validation";
import type { Attachment } from "../room/log/attachments";
import { refuseUnlessFitting } from "./space";
import { attachmentOf, available, fileNotFound } from "./stored-file";

/** Keeps these files for as long as the room exists. Call it in the commit of the line or version that names them. */
export async function attachFiles(
  config: Config,
  tx: Transaction,
  roomId: string,
  ids: readonly string[],
): Promise<Attachment[]> {
  const where = { roomId, id: { in: ids.filter(isUuid) }, ...available() };
  // The update locks each row, so the discard job either finishes before this commit or finds nothing due.
  const unused = await tx.file.updateManyAndReturn({
    where: { ...where, discardAt: { not: null } },
    data: { discardAt: null, uploader: null },
  });
  // The space is checked again, because several uploaders may have been promised the same space.
  const named = { roomId, discardAt: null, id: { notIn: unused.map(({ id }) => id) } };
  if (unused.length > 0) await refuseUnlessFitting(config, tx, named, unused);
  const kept = await tx.file.findMany({ where });
  return ids.map((id) => {
    const file = kept.find((each) => each.id === id);
    if (!file) throw fileNotFound(id, "files");
    return attachmentOf(roomId, file);
  });
}
