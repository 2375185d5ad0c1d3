import { randomUUID } from "node:crypto";
import { amendedCertificateOf } from "../documents/certificate";
import { partyNameOf, summaryOf } from "../documents/parties";
import { requireVersion } from "../documents/versions";
import type { Transaction } from "../platform/database/database";
import type { Copy } from "../platform/database/generated/client";
import type { Holder } from "../platform/storage/storage-limits";
import { linkIsAgents } from "../room/access/seat-keys";
import { locksOf } from "../room/access/seat-locks";
import { shutOutBy, type ShutOut } from "../room/access/shut-out";
import { rulesOf } from "../room/admission";
import { DAY_SECONDS } from "../room/changes/expiry";
import { attachmentsIn } from "../room/log/attachments";
import { hasExpired, type Participant, type RoomState } from "../room/room-state";
import type { CommitHook } from "../room/services";
import { KEPT_DAYS } from "../room/limits";
import { lockCopies } from "./erase-copies";

// An agreed version belongs to its parties. Whoever can no longer read it in the room gets a copy.

type CopyCredential = Pick<Copy, "secretHash" | "endsForParty"> &
  Partial<Pick<Copy, "locks" | "email" | "encryptedSeatKey">>;
type DepartingParty = { seat: Participant; cause?: ShutOut["cause"] };

/** Returns the organization that a seat was held for, and the member who held it. */
function heldFor(room: RoomState, seat: Participant): Pick<Copy, "organizationId" | "memberId"> {
  const organizationId = seat.organizationId ?? (seat.userId && room.organizationId);
  return { organizationId, memberId: organizationId && (seat.takerId ?? seat.userId) };
}

/**
 * Lists the credentials that open a party's copy. Only one that speaks for the party can give up the whole copy
 * (`endsForParty`). A token that the room's owner has seen or replaced cannot.
 */
function credentialsOf({ seat, cause }: DepartingParty, heldForOrganization: boolean): CopyCredential[] {
  if (cause === "token_reissued") return seat.tokenHash ? [{ secretHash: seat.tokenHash, endsForParty: false }] : [];
  const agentDecides = !seat.personApproves && !seat.tokenIsReissued;
  const { email, encryptedSeatKey } = seat;
  const ofPage = { locks: locksOf(seat), ...(email && { email, encryptedSeatKey }) };
  const secrets = [
    { secretHash: seat.tokenHash, endsForParty: agentDecides },
    { secretHash: seat.seatKeyHash, endsForParty: agentDecides || !linkIsAgents(seat), ...ofPage },
    { secretHash: seat.passwordHash, endsForParty: true },
  ].filter(({ secretHash }) => secretHash);
  if (!heldForOrganization) return secrets;
  return [...secrets.map((each) => ({ ...each, endsForParty: false })), { secretHash: null, endsForParty: true }];
}

async function keepVersions(tx: Transaction, room: RoomState, wanted: Set<number>): Promise<void> {
  const kept = await tx.keptVersion.findMany({ where: { roomId: room.id }, select: { version: true } });
  for (const version of wanted) {
    if (kept.some((each) => each.version === version)) continue;
    const stored = await requireVersion(tx, room, version);
    const { roomId, text, certificate, files } = stored;
    const fileIds = attachmentsIn(files)?.map(({ id }) => id) ?? [];
    const summary = summaryOf(room, stored);
    const amendedCertificate = await amendedCertificateOf(tx, stored);
    await tx.keptVersion.createMany({
      data: { roomId, version, summary, text, certificate: certificate ?? "", amendedCertificate, fileIds },
    });
  }
}

/** Call this under the room's lock, with the seats as they were before they lost access. */
async function keepCopies(tx: Transaction, room: RoomState, parties: DepartingParty[]): Promise<void> {
  // An app acts for both of its sides, so what it ends is ended for them.
  if (!room.agreedVersion || rulesOf(room).belongsToApp) return;
  await lockCopies(tx, room.id);
  const agreed = await tx.documentVersion.findMany({
    where: { roomId: room.id, agreedAt: { not: null } },
    orderBy: { version: "asc" },
    select: { version: true, partyIds: true },
  });
  const keptUntil = new Date((hasExpired(room) ? +room.expiresAt : Date.now()) + KEPT_DAYS * DAY_SECONDS * 1000);
  const copies = parties.flatMap((departing) => {
    const { seat } = departing;
    const versions = agreed.filter(({ partyIds }) => partyIds.includes(seat.id)).map(({ version }) => version);
    if (versions.length === 0) return [];
    const party = { roomId: room.id, participantId: seat.id, name: partyNameOf(room, seat), ...heldFor(room, seat) };
    const credentials = credentialsOf(departing, party.organizationId !== null);
    return credentials.map((credential) => ({ id: randomUUID(), ...party, ...credential, versions, keptUntil }));
  });
  if (copies.length === 0) return;
  const replaced = copies.map(({ participantId, secretHash }) => ({ participantId, secretHash }));
  await tx.copy.deleteMany({ where: { roomId: room.id, OR: replaced } });
  await tx.copy.createMany({ data: copies });
  await keepVersions(tx, room, new Set(copies.flatMap(({ versions }) => versions)));
}

/** Keeps a copy for every party, because the room has expired or is about to be erased. */
export function keepEveryonesCopies(tx: Transaction, room: RoomState): Promise<void> {
  const everyone = room.participants.map((seat) => ({ seat }));
  return keepCopies(tx, room, everyone);
}

/** Keeps the copies of a room that is about to be erased. Returns their size, which counts for `holder`'s quota. */
export async function keepCopiesBeforeErasing(tx: Transaction, room: RoomState, holder: Holder): Promise<number> {
  const roomId = room.id;
  if (!room.agreedVersion) return 0;
  await keepEveryonesCopies(tx, room);
  let total = 0;
  for (const { version, fileIds } of await tx.keptVersion.findMany({ where: { roomId }, omit: { text: true } })) {
    // A file that several versions name is moved, and so counted, once.
    const moved = await tx.file.updateManyAndReturn({ where: { roomId, id: { in: fileIds } }, data: { roomId: null } });
    const pdfs = await tx.agreementPdf.findMany({ where: { roomId, version }, select: { size: true } });
    const fileBytes = [...moved, ...pdfs].reduce((sum, { size }) => sum + size, 0);
    const [kept] = await tx.$queryRaw<{ bytes: number }[]>`
      UPDATE "KeptVersion" SET "holderId" = ${holder}::uuid, bytes = octet_length(text) + ${fileBytes}::int
      WHERE "roomId" = ${roomId}::uuid AND version = ${version} RETURNING bytes`;
    total += kept?.bytes ?? 0;
  }
  return total;
}

/** Keeps a copy for each party that a change shuts out. */
export const copiesHook: CommitHook = {
  concerns: (draft) => draft.room.agreedVersion !== null && shutOutBy(draft).length > 0,
  run: (tx, draft) => keepCopies(tx, draft.base, shutOutBy(draft)),
};
