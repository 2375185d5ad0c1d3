import type { File, Prisma } from "../platform/database/generated/client";
import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import type { Attachment } from "../room/log/attachments";

const QUOTED_CHARACTERS = 60;

/** A filter for files that are completely uploaded and not yet due to be discarded. */
export const available = (): Prisma.FileWhereInput => ({
  sha256: { not: null },
  OR: [{ discardAt: null }, { discardAt: { gt: new Date() } }],
});

export function attachmentOf(roomId: string, { id, name, size, sha256, type }: File): Attachment {
  return { id, name, size, sha256: sha256 ?? "", type, url: `/api/v1/rooms/${roomId}/files/${id}` };
}

export function fileNotFound(id: string, field?: string): Refusal {
  const shown = quoted(Array.from(id).slice(0, QUOTED_CHARACTERS).join(""));
  return new Refusal("file_not_found", `This room has no file with the id ${shown}.`, { field });
}
