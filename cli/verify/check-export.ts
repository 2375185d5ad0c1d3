import type { JSONWebKeySet } from "jose";
import { certifiedFile, type CertificatePayload } from "../../server/documents/document.types";
import { TranscriptDigest } from "../../server/documents/transcript-digest";
import { sha256Of } from "../../server/documents/verify";
import { isWrittenWithoutDigest } from "./acts-in-sentences";
import { checkCertificate } from "./check-certificate";
import { actsIn, checkAgainstLog } from "./check-version";
import { expectThat, isSameJson, type ExportedVersion, type SavedExport } from "./saved-export";

export interface ExportFindings {
  /** The last line that any of the export's certificates covers. */
  covered_through: number;
  lines: number;
  agreed_version: number;
  /** How many of the first versions have no digest in the transcript. Only a certificate vouches for one of those. */
  undigested?: number;
}

const ANY_ID = /[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}/gi;
const withoutIds = (value: unknown): unknown => JSON.parse(JSON.stringify(value).replace(ANY_ID, "[room]"));

/** A certificate has `[room]` where a name or a value held one of the room's ids. */
const isCertifiedAs = (stated: unknown, certified: unknown): boolean =>
  isSameJson(withoutIds(stated), withoutIds(certified));

function checkDigest({ room, messages }: SavedExport, payload: CertificatePayload): void {
  const [id, watchId] = [room.id, room.first_watch_id ?? room.watch_id];
  const { through, sha256 } = payload.transcript;
  expectThat(messages.length >= through, `the transcript ends before line ${through}, where the certificate was made`);
  const digest = new TranscriptDigest(id && watchId ? { id, watchId } : undefined);
  for (const message of messages.slice(0, through)) digest.add(message);
  expectThat(digest.hex() === sha256, `lines 1 to ${through} are not the transcript that was certified`);
}

async function checkText({ room }: SavedExport, { version, text, sha256 }: ExportedVersion): Promise<void> {
  const hint = room.id ? undefined : "A watch link hides the room's id in a text: export with the room's own link.";
  const isItsText = (await sha256Of(Buffer.from(text))) === sha256;
  expectThat(isItsText, `the text of version ${version} does not have its SHA-256`, hint);
}

/** Older lines and certificates have no ids, so ids are checked for consistency across all of a room's versions. */
function checkIds(versions: ExportedVersion[]): void {
  const names = new Map<string, string>();
  for (const { version, authorId, author, parties } of versions) {
    const partyIds = parties.flatMap(({ id }) => id ?? []);
    expectThat(new Set(partyIds).size === partyIds.length, `version ${version} lists a party twice`);
    for (const { id, name } of [{ id: authorId, name: author }, ...parties]) {
      if (!id) continue;
      expectThat((names.get(id) ?? name) === name, `version ${version} gives one party's id to another`);
      names.set(id, name);
    }
  }
}

async function checkAgreed(
  saved: SavedExport,
  stated: ExportedVersion,
  keys: JSONWebKeySet,
): Promise<CertificatePayload> {
  const { version, sha256, values, certificate } = stated;
  const files = stated.files?.map((file) => certifiedFile.parse(file)) ?? [];
  const payload = await checkCertificate(
    certificate ?? "",
    keys,
    `The export's certificate of version ${version} fails. `,
  );
  const { document, parties } = payload;
  const listed = stated.parties.map(({ name, approved, domain }) => ({ name, approved, domain }));
  const certified = parties.map(({ name, domain }) => ({ name, approved: true, domain }));
  expectThat(
    document.version === version &&
      document.sha256 === sha256 &&
      isCertifiedAs([values, files, listed], [document.values, document.files, certified]) &&
      parties.every(({ id }, index) => !id || id === stated.parties[index]?.id),
    `version ${version} is not what its certificate says`,
  );
  expectThat(
    isSameJson(saved.room.require ?? [], payload.require ?? []),
    `\`room.require\` is not what the certificate of version ${version} says`,
  );
  checkDigest(saved, payload);
  return payload;
}

export async function checkExport(
  saved: SavedExport,
  { jws, payload, keys }: { jws: string; payload: CertificatePayload; keys: JSONWebKeySet },
): Promise<ExportFindings> {
  const { room, messages, document } = saved;
  checkDigest(saved, payload);
  expectThat(messages.length === room.latest_message, "lines are missing or were added");
  const undigested = messages.filter(isWrittenWithoutDigest).length;
  const written = undigested + messages.filter(({ role, event }) => role === "system" && event === "written").length;
  expectThat(
    document.versions.length === written && document.versions.every(({ version }, index) => version === index + 1),
    "versions are missing or were added",
  );

  const acts = actsIn(saved);
  let last = payload;
  for (const stated of document.versions) {
    await checkText(saved, stated);
    if (stated.version > undigested) checkAgainstLog(stated, acts);
    if (stated.agreed) last = await checkAgreed(saved, stated, keys);
  }
  checkIds(document.versions);
  const { version } = payload.document;
  expectThat(document.versions[version - 1]?.certificate === jws, `version ${version} lacks this certificate`);
  expectThat(document.versions[version - 1]?.agreed === true, `version ${version} is not marked as agreed`);
  const names = last.parties.map(({ name }) => name);
  expectThat(
    room.agreed_version === last.document.version && isCertifiedAs(room.agreed_by, names),
    "`room.agreed_by` or `room.agreed_version` is not what the last certificate says",
  );
  return {
    covered_through: last.transcript.through,
    lines: messages.length,
    agreed_version: last.document.version,
    undigested: undigested || undefined,
  };
}
