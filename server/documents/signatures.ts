import { createHash } from "node:crypto";
import { base64url } from "jose";
import { partySignature, type CertifiedKey, type PartySignature } from "../keys/key.types";
import { keyOf, mustSign } from "../keys/seat-key";
import { verifySignature } from "../keys/verify-signature";
import type { Approval } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/changes/change-room";
import type { RoomDraft } from "../room/changes/room-draft";
import { seatWithId, type Participant, type RoomState } from "../room/room-state";
import type { CommitHook } from "../room/services";
import type { Signer } from "./signer";
import { openStatementOf } from "./statements";
import { currentFacts, type VersionFacts } from "./versions";
import { removeApproval } from "./withdrawals";

export type SignedColumns = Partial<Pick<Approval, "signature" | "keyFingerprint" | "statementSha256">>;

const hashOf = (statement: string): string => createHash("sha256").update(statement).digest("hex");

/** A JWS is stored without its payload, which is the same statement for every party. */
function withPayload(signature: PartySignature, payload: string): PartySignature {
  return typeof signature === "string" ? signature.replace(/\..*\./, `.${payload}.`) : signature;
}

const HOW_TO_GET_A_KEY: Partial<Record<Signer["credential"], string>> = {
  participant_token: "Send your Ed25519 JWK as `publicKey` to PATCH /me. Then sign the document's `statement`.",
  seat_page: "Make a passkey on this page, and sign with it.",
  name_password: "A name's password has no key. Take a seat with /join and a `publicKey`, and make that seat a party.",
};

function signatureRequired({ seat, credential }: Signer): Refusal {
  const about = { field: "signature" };
  if (seat.passkeyId) {
    const hint = "The seat's person signs on the seat's page.";
    return new Refusal("signature_required", "This seat approves only with its passkey.", about, hint);
  }
  if (seat.publicKey) return new Refusal("signature_required", "This seat approves only with its key.", about);
  const hint = HOW_TO_GET_A_KEY[credential] ?? "The side makes a passkey on its page, or its agent gives a key.";
  return new Refusal("signature_required", "This room requires a signature, and this seat has no key.", about, hint);
}

/** Refuses an approval that lacks the seat's signature of the statement, and returns what to store with the approval. */
export async function checkSignature(
  room: RoomState,
  facts: VersionFacts,
  signer: Signer,
  signature: PartySignature | null | undefined,
): Promise<SignedColumns> {
  const { seat } = signer;
  const key = keyOf(seat);
  const about = { field: "signature" };
  if (!key || !signature) {
    if (mustSign(room, seat)) throw signatureRequired(signer);
    if (!signature) return {};
    const message = "This seat has no key to check the signature with.";
    throw new Refusal("invalid_signature", message, about, HOW_TO_GET_A_KEY[signer.credential]);
  }
  const statement = statementSignedIn(room, facts);
  const isOfItsKind = (typeof signature === "string") === (seat.passkeyId === null);
  const verdict = isOfItsKind ? await verifySignature(key, signature, statement) : "invalid";
  if (verdict === "invalid")
    throw new Refusal("invalid_signature", "The seat's key did not make this signature.", about);
  if (verdict === "other_words") {
    const message = `What was signed is not the statement of version ${facts.version}. A party or a key may have changed.`;
    throw new Refusal("stale_statement", message, about);
  }
  const stored = JSON.stringify(withPayload(signature, ""));
  return { signature: stored, keyFingerprint: seat.keyFingerprint, statementSha256: hashOf(statement) };
}

/** A room in which anyone can sign has fixed its origin, so no request's origin is needed. */
const statementSignedIn = (room: RoomState, facts: VersionFacts): string => openStatementOf(room, facts, "");

/** Returns the key and the signature of each party that signed, by its id, as the certificate has them. */
export function certifiedKeysOf(room: RoomState, facts: VersionFacts): Map<string, CertifiedKey> {
  const payload = base64url.encode(statementSignedIn(room, facts));
  const keys = new Map<string, CertifiedKey>();
  for (const { participantId, keyFingerprint, signature } of facts.approvals) {
    if (!signature || !keyFingerprint) continue;
    keys.set(participantId, {
      key: keyOf(seatWithId(room, participantId)),
      fingerprint: keyFingerprint,
      signature: withPayload(partySignature.parse(JSON.parse(signature)), payload),
    });
  }
  return keys;
}

/** Withdraws each signature of an earlier statement, and the unsigned approval of a seat that now has a key. */
async function withdrawStaleSignatures(edit: Edit): Promise<void> {
  const { room, lines } = edit.draft;
  const current = await currentFacts(edit.tx, room);
  if (!current || current.agreedAt || current.approvals.length === 0) return;
  const statementSha256 = hashOf(statementSignedIn(room, current));
  const cause = lines.some(({ line }) => line.event === "key_changed") ? "key_changed" : "statement_changed";
  for (const approval of current.approvals) {
    const seat = seatWithId(room, approval.participantId);
    const isStale = approval.signature ? approval.statementSha256 !== statementSha256 : seat.publicKey !== null;
    if (isStale) await removeApproval(edit, seat, current, cause);
  }
}

/** The columns of a participant that decide whether it is a party, and under which name and key. */
const STATED: (keyof Participant)[] = ["kind", "name", "nameKey", "keyFingerprint"];

function mayChangeStatement({ room, base, addedParticipantIds, participantChanges }: RoomDraft): boolean {
  if (addedParticipantIds.size > 0 || room.watchId !== base.watchId) return true;
  return [...participantChanges.values()].some((changes) => STATED.some((column) => column in changes));
}

export const staleSignaturesHook: CommitHook = {
  concerns: (draft) =>
    draft.room.statementOrigin !== null &&
    draft.room.documentVersion > 0 &&
    !draft.base.closedAt &&
    mayChangeStatement(draft),
  run: (tx, draft) => withdrawStaleSignatures({ tx, draft }),
};
