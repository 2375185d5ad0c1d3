import type { Transaction } from "../platform/database/database";
import type { Approval, DocumentVersion } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/changes/change-room";
import type { Room, RoomState } from "../room/room-state";
import { findWords } from "./recent-words";

/** A version with its approvals, and without its large columns. */
export type VersionFacts = Omit<DocumentVersion, keyof typeof FACTS.omit> & { approvals: Approval[] };
export type StoredVersion = VersionFacts & Pick<DocumentVersion, "template" | "certificate"> & { text: string };

export const FACTS = {
  omit: { text: true, template: true, filling: true, certificate: true },
  include: { approvals: true },
} as const;

export async function findVersion(db: Transaction, roomId: string, version: number): Promise<StoredVersion | null> {
  if (version === 0) return null;
  const where = { roomId_version: { roomId, version } };
  const found = await db.documentVersion.findUnique({ where, ...FACTS, omit: { ...FACTS.omit, certificate: false } });
  const words = found && (await findWords(db, found));
  return words && { ...found, ...words };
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

export async function findFacts(db: Transaction, roomId: string, version: number): Promise<VersionFacts | null> {
  if (version === 0) return null;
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
