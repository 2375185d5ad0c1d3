import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/change-room";
import { refuseIfClosed, refuseIfPaused } from "../room/close-room";
import { refuseIfChurning } from "../room/quota";
import type { Participant } from "../room/room-state";
import type { Context } from "../room/trpc";
import { issuerOf, makeCertificate, type Issuer } from "./certificate";
import type { ApproveInput } from "./document.inputs";
import type { ApprovalReply } from "./document.types";
import { DOCUMENT_LIMITS } from "./limits";
import { hasApproved, partiesOf, partyNameOf } from "./parties";
import { documentViewOf } from "./read-document";
import { changeDocument, type Signer } from "./signer";
import { currentFacts, refuseUnlessCurrent, requireVersion, type VersionFacts } from "./versions";
import { valuesOf } from "./wording";

/** Tells the seat's corner that its voice would approve. No webhook can subscribe to it. */
export const RECOMMENDED = "document.recommended";

async function versionToDecide(
  { tx, draft: { room } }: Edit,
  seat: Participant,
  version: number,
): Promise<VersionFacts> {
  const current = await currentFacts(tx, room);
  if (!current) throw new Refusal("no_document", "Nobody has written a document yet.");
  await refuseUnlessCurrent(tx, room, version);
  if (partiesOf(room, current).some(({ id }) => id === seat.id)) return current;
  throw new Refusal("not_a_party", `You are not a party to version ${version}.`);
}

const isVoices = (credential: Signer["credential"]): boolean =>
  credential === "participant_token" || credential === "hosted_voice";
const onlyRecommends = ({ seat, credential }: Signer): boolean => seat.personApproves && isVoices(credential);

/** One seat must not be able to use up the system lines that the others need. */
async function refuseIfWavering({ tx, draft: { room } }: Edit, { id }: Participant): Promise<void> {
  refuseIfChurning(room, DOCUMENT_LIMITS.systemLines);
  const most = DOCUMENT_LIMITS.withdrawalsPerSeat;
  if ((await tx.line.count({ where: { roomId: room.id, participantId: id, event: "approval_withdrawn" } })) < most)
    return;
  throw new Refusal("room_quota", `A seat that has withdrawn ${most} approvals can give no more.`);
}

async function agree(issuer: Issuer, edit: Edit, approved: VersionFacts, parties: Participant[]): Promise<void> {
  const { tx, draft } = edit;
  const { roomId, version, sha256 } = approved;
  const agreedBy = parties.map((party) => partyNameOf(draft.room, party));
  // An app's room takes no amendment, so it ends here.
  const isFinal = draft.room.admission === "app";
  const who = isFinal ? "Both sides have" : `${new Intl.ListFormat("en").format(agreedBy.map(quoted))} have`;
  const { seq } = draft.record("agreed", `${who} agreed on version ${version}.`);
  draft.update({ agreedVersion: version, agreedBy, ...(isFinal && { closedAt: draft.now, closedReason: "vote" }) });
  const agreed = { partyIds: parties.map(({ id }) => id), agreedAt: draft.now };
  const certificate = await makeCertificate(issuer, edit, { ...approved, ...agreed });
  await tx.documentVersion.updateMany({ where: { roomId, version }, data: { ...agreed, certificate } });
  draft.emit("document.agreed", {
    version,
    sha256,
    values: valuesOf(draft.room, approved),
    agreed_by: agreedBy,
    certificate,
    sequence: seq,
  });
}

/** The last approval makes the version agreed, and its certificate, in the same commit. Approving again changes nothing. */
export async function approveVersion(issuer: Issuer, edit: Edit, signer: Signer, version: number): Promise<void> {
  const { tx, draft } = edit;
  const { seat, credential } = signer;
  const current = await versionToDecide(edit, seat, version);
  if (hasApproved(current, seat)) return;
  refuseIfClosed(draft.room);
  refuseIfPaused(draft.room);
  if (onlyRecommends(signer)) {
    draft.emit(RECOMMENDED, { seatId: seat.id, recommends: true });
    return;
  }
  await refuseIfWavering(edit, seat);

  const party = partyNameOf(draft.room, seat);
  const { seq } = draft.record("approved", `${quoted(party)} approved version ${version} of the document.`, seat);
  draft.emit("document.approved", { version, sha256: current.sha256, party, approved: true, sequence: seq });
  const by = {
    participantId: seat.id,
    voice: seat.userId ? "person" : seat.voice,
    domain: seat.domain,
    credential,
  } as const;
  const approval = await tx.approval.create({ data: { roomId: current.roomId, version, ...by, createdAt: draft.now } });
  const approved = { ...current, approvals: [...current.approvals, approval] };
  const parties = partiesOf(draft.room, approved);
  if (parties.length >= 2 && parties.every((each) => hasApproved(approved, each)))
    await agree(issuer, edit, approved, parties);
}

/** Takes back the seat's approval of the newest version, if it has given one and that is not yet agreed. */
export async function dropApproval({ tx, draft }: Edit, seat: Participant): Promise<void> {
  const current = await currentFacts(tx, draft.room);
  if (!current || current.agreedAt || !hasApproved(current, seat)) return;
  const { roomId, version, sha256 } = current;
  await tx.approval.deleteMany({ where: { roomId, version, participantId: seat.id } });
  const { seq } = draft.record(
    "approval_withdrawn",
    `${quoted(seat.name)} withdrew the approval of version ${version}.`,
    seat,
  );
  draft.emit("document.approved", {
    version,
    sha256,
    party: partyNameOf(draft.room, seat),
    approved: false,
    sequence: seq,
  });
}

/** Its person overrules a voice: what that approved no longer stands, and from now on it only recommends. */
export async function overruleVoice(edit: Edit, seat: Participant): Promise<void> {
  const current = await currentFacts(edit.tx, edit.draft.room);
  const given = current?.approvals.find(({ participantId }) => participantId === seat.id);
  if (given && isVoices(given.credential)) await dropApproval(edit, seat);
  if (!seat.personApproves) edit.draft.updateParticipant(seat, { personApproves: true });
}

export async function withdrawApproval(edit: Edit, signer: Signer, version: number): Promise<void> {
  const { draft } = edit;
  const { agreedAt } = await versionToDecide(edit, signer.seat, version);
  if (agreedAt) throw new Refusal("already_agreed", `Version ${version} is agreed, and its approvals are final.`);
  refuseIfClosed(draft.room);
  refuseIfPaused(draft.room);
  if (onlyRecommends(signer)) {
    draft.emit(RECOMMENDED, { seatId: signer.seat.id, recommends: false });
    return;
  }
  // Otherwise the voice could give back at once what its person has just taken away.
  if (signer.credential === "seat_page") await overruleVoice(edit, signer.seat);
  await dropApproval(edit, signer.seat);
}

export function approveDocument(context: Context, input: ApproveInput): Promise<ApprovalReply> {
  const { version, approve } = input;
  return changeDocument(context, approve === false ? "withdraw" : "approve", input, async (edit, signer) => {
    if (approve === false) await withdrawApproval(edit, signer, version);
    else await approveVersion(issuerOf(context), edit, signer, version);
    const stored = await requireVersion(edit.tx, edit.draft.room, version);
    const recommended = approve !== false && !hasApproved(stored, signer.seat) ? true : undefined;
    return {
      ...documentViewOf(context.origin, edit.draft.room, stored),
      certificate: stored.certificate ?? undefined,
      recommended,
    } as const;
  });
}
