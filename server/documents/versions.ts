import type { Transaction } from "../platform/database/database";
import type { Approval, DocumentVersion } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Room, RoomState } from "../room/room-state";

/** A version without what is large. */
export type VersionFacts = Omit<DocumentVersion, "text" | "template" | "certificate"> & { approvals: Approval[] };
export type StoredVersion = DocumentVersion & VersionFacts;

export const FACTS = { omit: { text: true, template: true, certificate: true }, include: { approvals: true } } as const;

export function findVersion(db: Transaction, roomId: string, version: number): Promise<StoredVersion | null> {
  return db.documentVersion.findUnique({ where: { roomId_version: { roomId, version } }, include: FACTS.include });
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
