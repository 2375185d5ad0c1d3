import { CompactSign } from "jose";
import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import { Keyring } from "../platform/secrets/keyring";
import { visitorOf } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { shownTo } from "../room/access/watch-mask";
import type { Edit } from "../room/changes/change-room";
import { LIMITS } from "../room/limits";
import { toLine, UNSHOWN_COLUMNS } from "../room/log/line";
import { threadMessageOf } from "../room/log/thread-message";
import { whoSignsOf } from "../room/participants/who-signs";
import { requirementsOf } from "../room/requirements";
import type { Room } from "../room/room-state";
import type { Context } from "../room/trpc";
import type { CertificateInput } from "./document.inputs";
import { certifiedFile, type CertificatePayload, type CertificateReply } from "./document.types";
import { approvalBy, partiesOf, partyOf, summaryOf } from "./parties";
import { certifiedKeysOf } from "./signatures";
import { ALGORITHM, signingKey } from "./signing-keys";
import { issuedIn, withoutIds } from "./statements";
import { TranscriptDigest } from "./transcript-digest";
import { findVersion, type VersionFacts } from "./versions";

export interface Issuer {
  keyring: Keyring;
  origin: string;
}

export const issuerOf = ({ services, origin }: Context): Issuer => ({ keyring: services.keyring, origin });

/** Hashes the whole log, including the lines that this commit adds. */
async function digestOf({ tx, draft }: Edit): Promise<string> {
  const { id: roomId, latestSeq } = draft.base;
  const digest = new TranscriptDigest(draft.room);
  for (let after = 0; after < latestSeq; after += LIMITS.pageLines) {
    const where = { roomId, seq: { gt: after, lte: after + LIMITS.pageLines } };
    for (const row of await tx.line.findMany({ where, orderBy: { seq: "asc" }, omit: UNSHOWN_COLUMNS }))
      digest.add(threadMessageOf(toLine(row)));
  }
  for (const { line } of draft.lines) digest.add(threadMessageOf(line));
  return digest.hex();
}

export async function makeCertificate({ keyring, origin }: Issuer, edit: Edit, agreed: VersionFacts): Promise<string> {
  const { room, now } = edit.draft;
  const { version, sha256, values, files = [] } = summaryOf(room, agreed);
  const payload: CertificatePayload = {
    ...issuedIn(room, origin),
    iat: Math.floor(+now / 1000),
    require: requirementsOf(room),
    document: { version, sha256, values, files: files.map((file) => certifiedFile.parse(file)) },
    parties: partiesOf(room, agreed).map((party) => {
      const approval = approvalBy(agreed, party);
      if (!approval) throw new Error("A party has not approved this version.");
      const { voice, credential, domain, createdAt } = approval;
      return {
        ...partyOf(room, party),
        voice,
        approvedAt: createdAt.toISOString(),
        credential,
        linkViaAgent: party.seatKeyHash ? party.agentKeyHash !== null : undefined,
        domain: domain ?? undefined,
        ...whoSignsOf(approval),
      };
    }),
    transcript: { through: room.latestSeq, sha256: await digestOf(edit) },
  };
  const key = await signingKey(edit.tx, keyring);
  // The keys and signatures are added last. Hiding an id in one would break it, and so let its party deny it.
  const [shown, keys] = [withoutIds(room, payload), certifiedKeysOf(room, agreed)];
  const parties = shown.parties.map((party) => ({ ...party, ...keys.get(party.id ?? "") }));
  const bytes = Buffer.from(JSON.stringify({ ...shown, parties }));
  return new CompactSign(bytes).setProtectedHeader({ alg: ALGORITHM, kid: key.kid }).sign(key);
}

export async function certificateOf(
  context: Context,
  room: Pick<Room, "id" | "agreedVersion">,
  version = room.agreedVersion,
): Promise<CertificateReply> {
  const agreed = version && (await findVersion(context.services.db.prisma, room.id, version));
  if (agreed && agreed.certificate) return { jws: agreed.certificate, text: agreed.text };
  throw new Refusal(
    "certificate_not_found",
    `${version ? `Version ${version} is not` : "No version of the document is"} agreed.`,
  );
}

/** Returns the certificate of the last version that was agreed before this one, which this one amends. */
export async function amendedCertificateOf(
  db: Transaction,
  { roomId, version }: { roomId: string; version: number },
): Promise<string | null> {
  const amended = await db.documentVersion.findFirst({
    where: { roomId, version: { lt: version }, certificate: { not: null } },
    orderBy: { version: "desc" },
    select: { certificate: true },
  });
  return amended?.certificate ?? null;
}

export async function readCertificate(
  context: Context,
  { version, ...ref }: CertificateInput,
): Promise<CertificateReply> {
  const access = await openRoom(context.services, visitorOf(context, ref), "read");
  return shownTo(access, await certificateOf(context, access.room, version));
}
