import type { PartySignature } from "../keys/key.types";
import { Refusal } from "../platform/refusal";
import { refuseAgentsLink } from "../room/access/seat-keys";
import { seatLocked } from "../room/access/seat-locks";
import { rulesOf } from "../room/admission";
import type { Edit } from "../room/changes/change-room";
import { refuseIfClosed, refuseIfPaused } from "../room/changes/close-room";
import { enforceSystemLineLimit } from "../room/changes/quota";
import { awaitsFirstOffer } from "../room/offers";
import { refuseWithoutAddress } from "../room/participants/required-address";
import { requires } from "../room/requirements";
import type { Participant, RoomState } from "../room/room-state";
import type { Context } from "../room/trpc";
import { issuerOf, makeCertificate, type Issuer } from "./certificate";
import { refuseUnlessCurrent } from "./changes";
import { refuseIfLeftOut, agreedPartiesIn } from "./choose-parties";
import type { ApproveInput } from "./document.inputs";
import type { ApprovalReply } from "./document.types";
import { markKnown } from "./known-versions";
import { withoutLapsedApprovals } from "./lapsed-approvals";
import { DOCUMENT_LIMITS } from "./limits";
import { hasApproved, missesRequiredSeat, partiesOf, partyOf } from "./parties";
import { documentViewOf, pdfUrlOf } from "./read-document";
import { checkSignature, type SignedColumns } from "./signatures";
import {
  changeDocument,
  isSignedByPerson,
  isAgentCredential,
  onlyRecommends,
  type Guard,
  type Signer,
  type ValuesCheck,
} from "./signer";
import { noticeOfOpenComments, refuseIfCommentsUnseen } from "./unseen-comments";
import { requireVersion, storeAgreedText, type VersionFacts } from "./versions";
import { RECOMMENDED, recordDecision, refuseUnlessParty, requireCurrent, withdrawApproval } from "./withdrawals";
import { valuesOf } from "./wording";

/** One seat must not be able to use up the system lines that the others need. */
async function enforceWithdrawalLimit({ tx, draft: { room } }: Edit, { id }: Participant): Promise<void> {
  enforceSystemLineLimit(room, DOCUMENT_LIMITS.systemLines);
  const most = DOCUMENT_LIMITS.withdrawalsPerSeat;
  if (room.latestSeq - room.messageCount < most) return;
  if ((await tx.line.count({ where: { roomId: room.id, participantId: id, event: "approval_withdrawn" } })) < most)
    return;
  throw new Refusal("room_quota", `A seat that has withdrawn ${most} approvals can give no more.`);
}

/** A voice is not refused here, because its approval is only a recommendation wherever a person must approve. */
function refuseUnlessCredentialMayApprove(room: RoomState, signer: Signer): void {
  if (signer.isLocked) throw seatLocked();
  if (signer.credential === "seat_page") refuseAgentsLink(signer.seat);
  else if (requires(room, "person") && !isAgentCredential(signer)) {
    const message = "This room requires that a person approves, on their seat's page.";
    const hint = "Take a seat with /join or, for an app's side, ask for its `seat_url`. Then approve on that page.";
    throw new Refusal("seat_page_required", message, {}, hint);
  }
}

type Approved = VersionFacts & { certificate: string | null };

async function agree(issuer: Issuer, edit: Edit, approved: VersionFacts, seats: Participant[]): Promise<Approved> {
  const { tx, draft } = edit;
  const { roomId, version, sha256 } = approved;
  const parties = seats.map((seat) => partyOf(draft.room, seat));
  const agreedBy = parties.map(({ name }) => name);
  // An app's room takes no amendment, so it ends here.
  const final = rulesOf(draft.room).closesOnAgreement || undefined;
  const { seq } = draft.record("agreed", { version, sha256, parties, final });
  draft.update({ agreedVersion: version, agreedBy, ...(final && { closedAt: draft.now, closedReason: "agreed" }) });
  const agreed = { partyIds: parties.map(({ id }) => id), agreedAt: draft.now };
  const certificate = await makeCertificate(issuer, edit, { ...approved, ...agreed });
  await tx.documentVersion.updateMany({ where: { roomId, version }, data: { ...agreed, certificate } });
  draft.otherBytes += certificate.length;
  await storeAgreedText(edit, approved);
  draft.emit("document.agreed", {
    version,
    sha256,
    values: valuesOf(draft.room, approved),
    agreed_by: agreedBy,
    parties,
    certificate,
    pdf_url: pdfUrlOf(issuer.origin, approved),
    sequence: seq,
  });
  return { ...approved, ...agreed, certificate };
}

/** Returns the version's facts with the new approval added. */
async function storeApproval(
  edit: Edit,
  signer: Signer,
  facts: VersionFacts,
  signed: SignedColumns,
): Promise<VersionFacts> {
  const { tx, draft } = edit;
  const { seat, credential } = signer;
  const { roomId, version } = facts;
  recordDecision(edit, "approved", { seat, of: facts });
  const { voice, domain, email, declared } = seat;
  const by = { participantId: seat.id, voice, domain, email, declared };
  const approval = await tx.approval.create({
    data: { roomId, version, ...by, ...signed, credential, createdAt: draft.now },
  });
  if (isSignedByPerson(signer)) await markKnown(tx, seat, version);
  const declinedIds = facts.declinedIds.filter((id) => id !== seat.id);
  if (declinedIds.length < facts.declinedIds.length)
    await tx.documentVersion.updateMany({ where: { roomId, version }, data: { declinedIds } });
  return { ...facts, declinedIds, approvals: [...facts.approvals, approval] };
}

/**
 * The last approval makes the version agreed and stores its certificate. Returns the version with the new approval, or
 * null if none was stored: after a recommendation, or when the seat approves a second time.
 */
export async function approveVersion(
  issuer: Issuer,
  edit: Edit,
  signer: Signer,
  version: number,
  { check, signature }: { check?: ValuesCheck; signature?: PartySignature | null } = {},
): Promise<Approved | null> {
  const { tx, draft } = edit;
  const { seat } = signer;
  refuseUnlessCredentialMayApprove(draft.room, signer);
  const current = await requireCurrent(edit);
  await refuseUnlessCurrent(tx, draft.room, version);
  refuseUnlessParty(edit, current, seat);
  if (hasApproved(current, seat)) return null;
  refuseIfClosed(draft.room);
  refuseIfPaused(draft.room);
  if (awaitsFirstOffer(draft.room))
    throw new Refusal("no_offer", "Version 1 has no values for its terms yet, so it cannot be approved.");
  // Writing refuses an amendment that leaves a party out, but earlier releases stored some.
  refuseIfLeftOut(draft.room, await agreedPartiesIn(tx, draft.room), current);
  const values = valuesOf(draft.room, current);
  if (values) check?.(values, version);
  if (onlyRecommends(signer)) {
    draft.emit(RECOMMENDED, { seatId: seat.id, recommends: true });
    return null;
  }
  refuseWithoutAddress(draft.room, seat);
  const signed = await checkSignature(draft.room, current, signer, signature);
  await enforceWithdrawalLimit(edit, seat);

  const approved = await storeApproval(edit, signer, await withoutLapsedApprovals(edit, current), signed);
  const parties = partiesOf(draft.room, approved);
  const isAgreed =
    parties.length >= 2 &&
    parties.every((each) => hasApproved(approved, each)) &&
    !missesRequiredSeat(draft.room, approved);
  return isAgreed ? agree(issuer, edit, approved, parties) : { ...approved, certificate: null };
}

export function approveDocument(context: Context, input: ApproveInput, guard: Guard): Promise<ApprovalReply> {
  const { version, approve } = input;
  return changeDocument(
    context,
    approve === false ? "withdraw" : "approve",
    input,
    guard,
    async (edit, signer, check) => {
      let stored: Approved | null = null;
      if (approve === false) await withdrawApproval(edit, signer, version);
      else {
        await refuseIfCommentsUnseen(edit, signer.seat, input.commentsSeen);
        stored = await approveVersion(issuerOf(context), edit, signer, version, { check, signature: input.signature });
      }
      stored ??= await requireVersion(edit.tx, edit.draft.room, version);
      const recommended = approve !== false && !hasApproved(stored, signer.seat) ? true : undefined;
      return {
        ...documentViewOf(context.origin, edit.draft.room, stored),
        certificate: stored.certificate ?? undefined,
        recommended,
        notice: approve === false ? undefined : noticeOfOpenComments(edit.draft.room),
        declined: stored.declinedIds.includes(signer.seat.id) || undefined,
      } as const;
    },
  );
}
