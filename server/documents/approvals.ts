import type { Transaction } from "../platform/database/database";
import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/change-room";
import { seatedIn, type Participant, type RoomState } from "../room/room-state";

/** The parties who have yet to approve the newest version. */
export async function awaitedIn(db: Transaction, room: RoomState): Promise<Participant[]> {
  const approvals = await db.approval.findMany({ where: { roomId: room.id, version: room.documentVersion } });
  return seatedIn(room).filter(({ id }) => !approvals.some(({ participantId }) => participantId === id));
}

function refuseUnlessCurrent({ documentVersion: currentVersion }: RoomState, version: number): void {
  if (currentVersion === 0) throw new Refusal("no_document", "Nobody has written a document yet.");
  if (version === currentVersion) return;
  throw new Refusal("stale_version", `The document is at version ${currentVersion}, not ${version}.`, {
    currentVersion,
  });
}

export async function approveVersion({ tx, draft }: Edit, party: Participant, version: number): Promise<void> {
  refuseUnlessCurrent(draft.room, version);
  const awaited = await awaitedIn(tx, draft.room);
  if (!awaited.some(({ id }) => id === party.id)) return;
  draft.record("approved", `${quoted(party.name)} approved version ${version} of the document.`, party);
  await tx.approval.createMany({
    data: { roomId: draft.room.id, version, participantId: party.id, createdAt: draft.now },
  });
  if (awaited.length > 1) return;
  draft.record("agreed", `Both sides have agreed on version ${version}.`);
  draft.update({ agreedVersion: version, closedAt: draft.now, closedReason: "vote" });
}
