import type { Transaction } from "../platform/database/database";
import type { Approval, DocumentVersion } from "../platform/database/generated/client";
import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/change-room";
import type { Participant, Room } from "../room/room-state";
export type Document = DocumentVersion & { approvals: Approval[] };

export function findVersion(db: Transaction, roomId: string, version: number): Promise<Document | null> {
  return db.documentVersion.findUnique({
    where: { roomId_version: { roomId, version } },
    include: { approvals: true },
  });
}

export async function requireVersion(
  db: Transaction,
  room: Pick<Room, "id" | "documentVersion">,
  version: number,
): Promise<Document> {
  const found = await findVersion(db, room.id, version);
  if (found) return found;
  throw new Refusal("version_not_found", `The document has no version ${version}.`, {
    currentVersion: room.documentVersion,
  });
}

/** Writing the same text again must not cost the parties their approvals. */
export async function writeVersion({ tx, draft }: Edit, author: Participant, text: string): Promise<void> {
  const { id: roomId, documentVersion } = draft.room;
  if ((await findVersion(tx, roomId, documentVersion))?.text === text) return;
  const version = documentVersion + 1;
  draft.update({ documentVersion: version });
  draft.record("written", `The agent of ${quoted(author.name)} wrote version ${version} of the document.`, author);
  await tx.documentVersion.createMany({ data: { roomId, version, authorId: author.id, text, createdAt: draft.now } });
}
