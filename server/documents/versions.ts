import type { Transaction } from "../platform/database/database";
import type { Approval, DocumentVersion } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/changes/change-room";
import type { Room, RoomState } from "../room/room-state";
import { WITH_SOURCE, wordsOf } from "./shared-words";

/** A version with its approvals, and without its large columns. */
export type VersionFacts = Omit<DocumentVersion, keyof typeof FACTS.omit> & { approvals: Approval[] };
export type StoredVersion = VersionFacts & Pick<DocumentVersion, "template" | "certificate"> & { text: string };

export const FACTS = {
  omit: { text: true, template: true, filling: true, certificate: true },
  include: { approvals: true },
} as const;

export async function findVersion(db: Transaction, roomId: string, version: number): Promise<StoredVersion | null> {
  const where = { roomId_version: { roomId, version } };
  const found = await db.documentVersion.findUnique({ where, include: { ...FACTS.include, ...WITH_SOURCE } });
  // The source version is missing if the room was erased during this read.
  if (!found || (found.wordsFrom && !found.source)) return null;
  return { ...found, ...wordsOf(found) };
}

/** Stores an agreed version's whole text, which each party's copy will hold too, and counts it as used storage. */
export async function storeAgreedText(
  { tx, draft }: Edit,
  { roomId, version, wordsFrom }: VersionFacts,
): Promise<void> {
  if (!wordsFrom) return;
  const { text } = await requireVersion(tx, draft.room, version);
  await tx.documentVersion.updateMany({ where: { roomId, version }, data: { text } });
  draft.otherBytes += Buffer.byteLength(text);
}

export function findFacts(db: Transaction, roomId: string, version: number): Promise<VersionFacts | null> {
  return db.documentVersion.findUnique({ where: { roomId_version: { roomId, version } }, ...FACTS });
}

export function currentFacts(db: Transaction, { id, documentVersion }: RoomState): Promise<VersionFacts | null> {
  return findFacts(db, id, documentVersion);
}

export async function requireVersion(
  db: Transaction,
  room: Pick<Room, "id" | "documentVersion">,
  version: number,
): Promise<StoredVersion> {
  const currentVersion = room.documentVersion;
  const found = version <= currentVersion && (await findVersion(db, room.id, version));
  if (found) return found;
  const message = currentVersion === 0 ? "This room has no document yet." : `The document has no version ${version}.`;
  throw new Refusal("version_not_found", message, { currentVersion });
}
