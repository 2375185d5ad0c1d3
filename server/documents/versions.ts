import type { Transaction } from "../platform/database/database";
import type { Approval, DocumentVersion } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Room, RoomState } from "../room/room-state";
import { filesDiff, unifiedDiff } from "./unified-diff";

/** A longer diff is left out of a refusal. */
const REFUSAL_DIFF_CHARACTERS = 20_000;

/** A version without what is large. */
export type VersionFacts = Omit<DocumentVersion, "text" | "template" | "certificate"> & { approvals: Approval[] };
export type StoredVersion = DocumentVersion & VersionFacts;

export const FACTS = { omit: { text: true, template: true, certificate: true }, include: { approvals: true } } as const;

export function findVersion(db: Transaction, roomId: string, version: number): Promise<StoredVersion | null> {
  return db.documentVersion.findUnique({ where: { roomId_version: { roomId, version } }, include: FACTS.include });
}

export function currentFacts(
  db: Transaction,
  { id: roomId, documentVersion: version }: RoomState,
): Promise<VersionFacts | null> {
  return db.documentVersion.findUnique({ where: { roomId_version: { roomId, version } }, ...FACTS });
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

/** Version 0 is the empty text before the first. */
export async function diffTo(db: Transaction, room: RoomState, from: number, to: StoredVersion): Promise<string> {
  const earlier = from === 0 ? { version: 0, text: "", files: null } : await requireVersion(db, room, from);
  return unifiedDiff(earlier, to) + filesDiff(earlier, to);
}

/** Nobody builds on, or approves, words that have been replaced. The refusal says what changed. */
export async function refuseUnlessCurrent(db: Transaction, room: RoomState, version: number): Promise<void> {
  const currentVersion = room.documentVersion;
  if (version === currentVersion) return;
  const diff =
    version < currentVersion
      ? await diffTo(db, room, version, await requireVersion(db, room, currentVersion))
      : undefined;
  const isLong = diff !== undefined && diff.length > REFUSAL_DIFF_CHARACTERS;
  const message = `The document is at version ${currentVersion}, not ${version}.${isLong ? " Much has changed: read it again." : ""}`;
  throw new Refusal("stale_version", message, { currentVersion, diff: isLong ? undefined : diff });
}
