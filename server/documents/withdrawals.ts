import type { Approval } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/changes/change-room";
import type { Cause } from "../room/log/line-events";
import type { Participant, RoomState } from "../room/room-state";
import { refuseUnlessCurrent } from "./changes";
import { approvalBy, hasApproved, partiesOf, partyOf } from "./parties";
import { isSignedByPerson, isAgentCredential, onlyRecommends, type Signer } from "./signer";
import { currentFacts, findFacts, type VersionFacts } from "./versions";

/** An internal event, not for webhooks: a voice recommends a version to its person, or takes that back. */
export const RECOMMENDED = "document.recommended";

type Decision = "approved" | "approval_withdrawn" | "declined";

/** Logs a party's decision on a version, and emits the event for the other features. */
export function recordDecision(
  { draft }: Edit,
  decision: Decision,
  { seat, of: { version, sha256 }, cause }: { seat: Participant; of: VersionFacts; cause?: Cause },
): void {
  const party = partyOf(draft.room, seat);
  const { seq } = draft.record(decision, { party, version, sha256, cause });
  draft.emit("document.approved", {
    version,
    sha256,
    party: party.name,
    party_id: party.id,
    approved: decision === "approved",
    declined: decision === "declined" || undefined,
    cause,
    sequence: seq,
  });
}

export async function removeApproval(edit: Edit, seat: Participant, of: VersionFacts, cause?: Cause): Promise<void> {
  await edit.tx.approval.deleteMany({ where: { roomId: of.roomId, version: of.version, participantId: seat.id } });
  recordDecision(edit, "approval_withdrawn", { seat, of, cause });
}

/** Withdraws the seat's approval of the newest version, if it has given one and that could still be agreed. */
export async function withdrawOpenApproval(
  edit: Edit,
  seat: Participant,
  { only = () => true, cause }: { only?: (approval: Approval) => boolean; cause?: Cause } = {},
): Promise<void> {
  if (edit.draft.room.closedAt) return;
  const current = await currentFacts(edit.tx, edit.draft.room);
  const approval = current && !current.agreedAt && approvalBy(current, seat);
  if (approval && only(approval)) await removeApproval(edit, seat, current, cause);
}

/** Withdraws the agent's approval, and makes its later approvals wait for the person. */
export async function requirePersonsApproval(edit: Edit, seat: Participant, cause?: Cause): Promise<void> {
  await withdrawOpenApproval(edit, seat, { only: isAgentCredential, cause });
  if (!seat.personApproves) edit.draft.updateParticipant(seat, { personApproves: true });
}

const noDocument = (): Refusal => new Refusal("no_document", "Nobody has written a document yet.");

export function refuseIfNoDocument({ documentVersion }: RoomState): void {
  if (documentVersion === 0) throw noDocument();
}

export async function requireCurrent({ tx, draft }: Edit): Promise<VersionFacts> {
  const current = await currentFacts(tx, draft.room);
  if (!current) throw noDocument();
  return current;
}

export function refuseUnlessParty({ draft }: Edit, facts: VersionFacts, seat: Participant): void {
  if (partiesOf(draft.room, facts).some(({ id }) => id === seat.id)) return;
  throw new Refusal("not_a_party", `You are not a party to version ${facts.version}.`);
}

async function versionToWithdrawFrom(edit: Edit, seat: Participant, version: number): Promise<VersionFacts> {
  const { tx, draft } = edit;
  const current = await requireCurrent(edit);
  const named = version === current.version ? current : await findFacts(tx, current.roomId, version);
  // If the version is wrong while an approval is open, refuse, so that the caller does not think it was withdrawn.
  const mustBeCurrent = !named || (!current.agreedAt && hasApproved(current, seat));
  if (mustBeCurrent) await refuseUnlessCurrent(tx, draft.room, version);
  return named ?? current;
}

async function decline(edit: Edit, seat: Participant, amendment: VersionFacts): Promise<void> {
  const { roomId, version, declinedIds } = amendment;
  if (declinedIds.includes(seat.id)) return;
  await edit.tx.documentVersion.updateMany({ where: { roomId, version }, data: { declinedIds: { push: seat.id } } });
  recordDecision(edit, "declined", { seat, of: amendment });
}

/**
 * Withdraws an approval until the version is agreed, even if the room is paused, closed or over its quota. If the seat
 * has no approval to withdraw and the version is an amendment, the seat declines it.
 */
export async function withdrawApproval(edit: Edit, signer: Signer, version: number): Promise<void> {
  const { draft } = edit;
  const { seat } = signer;
  const facts = await versionToWithdrawFrom(edit, seat, version);
  refuseUnlessParty(edit, facts, seat);
  if (facts.agreedAt) throw new Refusal("already_agreed", `Version ${version} is agreed, and its approvals are final.`);
  const approval = approvalBy(facts, seat);
  const isOpen = version === draft.room.documentVersion && !draft.room.closedAt;
  if (onlyRecommends(signer)) {
    // Such a voice can take back its recommendation or its own approval, but never its person's approval.
    if (isOpen) draft.emit(RECOMMENDED, { seatId: seat.id, recommends: false });
    if (approval && isAgentCredential(approval)) await removeApproval(edit, seat, facts);
    return;
  }
  // The person approves from now on. Otherwise the voice could approve again right after they withdrew.
  if (signer.credential === "seat_page" && !seat.personApproves)
    draft.updateParticipant(seat, { personApproves: true });
  const mayDecline = signer.credential !== "seat_page" || isSignedByPerson(signer);
  if (approval) await removeApproval(edit, seat, facts);
  else if (isOpen && draft.room.agreedVersion && mayDecline) await decline(edit, seat, facts);
}
