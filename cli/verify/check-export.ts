import { isDeepStrictEqual } from "node:util";
import type { JSONWebKeySet } from "jose";
import { z } from "zod";
import { certifiedFile, versionSummary, type CertificatePayload } from "../../server/documents/document.types";
import { TranscriptDigest } from "../../server/documents/transcript-digest";
import { sha256Of } from "../../server/documents/verify";
import { quoted } from "../../server/platform/names";
import { showValue } from "../../server/room/term-text";
import { termsSchema } from "../../server/room/terms";
import { checkCertificate, notVerified } from "./check-certificate";

const exportedVersion = z.object({
  ...versionSummary.omit({ createdAt: true }).shape,
  created_at: z.string(),
  text: z.string(),
  certificate: z.string().nullable(),
});
type Version = z.infer<typeof exportedVersion>;

/** The parts of an export that a certificate bears on. */
export const savedExport = z.object({
  room: z.object({
    // The digest puts one in place of the other, so anything but ids would let words be swapped.
    id: z.uuidv4().lowercase().optional(),
    first_watch_id: z.uuidv4().lowercase().optional(),
    watch_id: z.uuidv4().lowercase().optional(),
    terms: termsSchema.optional(),
    agreed_by: z.array(z.string()),
    agreed_version: z.int().nullable(),
    latest_message: z.int(),
  }),
  messages: z.array(
    z.looseObject({
      role: z.string(),
      event: z.string().optional(),
      content: z.string(),
      files: versionSummary.shape.files,
      created_at: z.string(),
    }),
  ),
  document: z.object({ versions: z.array(exportedVersion) }),
  complete: z.literal(true),
});
export type SavedExport = z.infer<typeof savedExport>;

export interface ExportFindings {
  /** The last line that any of the export's certificates covers. */
  covered_through: number;
  lines: number;
  agreed_version: number;
  /** How many of the first versions have no digest in the transcript. Only a certificate vouches for one of those. */
  undigested?: number;
}

/** A system line about the document begins with a quoted name, so no name can supply the rest. */
const ABOUT_VERSION = /^(?:The agent of )?("(?:[^"\\]|\\.)*") [a-z ]+ version (\d+)/;
const AGREED = /agreed on version (\d+)\.$/;
/** An app's room from before there were certificates has this line, which holds no digest. */
const WRITTEN_EARLIER = /^The agent of "(?:[^"\\]|\\.)*" wrote version \d+ of the document\.$/;
const ANY_ID = /[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}/gi;

function expectThat(isTrue: boolean, problem: string, hint?: string): void {
  if (!isTrue) throw notVerified(`In the export, ${problem}.`, hint);
}

/** A certificate has `[room]` where a name or a value held one of the room's ids. */
const isCertifiedAs = (stated: unknown, certified: unknown): boolean =>
  JSON.stringify(stated).replace(ANY_ID, "[room]") === JSON.stringify(certified).replace(ANY_ID, "[room]");

function checkDigest({ room, messages }: SavedExport, payload: CertificatePayload): void {
  const [id, watchId] = [room.id, room.first_watch_id ?? room.watch_id];
  const { through, sha256 } = payload.transcript;
  expectThat(messages.length >= through, `the transcript ends before line ${through}, where the certificate was made`);
  const digest = new TranscriptDigest(id && watchId ? { id, watchId } : undefined);
  for (const message of messages.slice(0, through)) digest.add(message);
  expectThat(digest.hex() === sha256, `lines 1 to ${through} are not the transcript that was certified`);
}

/** What stands beside the transcript must be what the server's own lines in it say. */
async function checkAgainstLog({ room, messages }: SavedExport, stated: Version, hasDigest: boolean): Promise<void> {
  const { version, sha256, author, note, values, files, parties, agreed } = stated;
  const hint = room.id ? undefined : "A watch link hides the room's id in a text: export with the room's own link.";
  const isItsText = (await sha256Of(Buffer.from(stated.text))) === sha256;
  expectThat(isItsText, `the text of version ${version} does not have its SHA-256`, hint);
  if (!hasDigest) return;

  let [isWritten, isAgreed] = [false, false];
  const approvers: string[] = [];
  for (const { role, event, content, files: named, created_at: at } of messages) {
    if (role !== "system") continue;
    if (event === "agreed") isAgreed ||= Number(AGREED.exec(content)?.[1]) === version;
    const [start, name = "", number] = ABOUT_VERSION.exec(content) ?? [];
    if (Number(number) !== version) continue;
    if (event === "approved") approvers.push(name);
    if (event === "approval_withdrawn") approvers.splice(approvers.lastIndexOf(name), 1);
    if (event !== "written") continue;
    const offer = values && room.terms?.map((term) => `${term.key} ${quoted(showValue(term, values))}`).join(", ");
    const rest = [
      ` of the document (SHA-256 ${sha256}).`,
      offer && `Offer: ${offer}.`,
      files && `Files: ${files.map((file) => quoted(file.name)).join(", ")}.`,
      note && `Note: ${quoted(note)}`,
    ];
    isWritten =
      name === quoted(author) &&
      at === stated.created_at &&
      isDeepStrictEqual(files, named) &&
      content === `${start}${rest.filter(Boolean).join(" ")}`;
  }
  expectThat(isWritten, `version ${version} is not what the transcript says was written`);
  const approved = parties.filter((party) => party.approved).map(({ name }) => quoted(name));
  expectThat(
    isDeepStrictEqual(approved.sort(), approvers.sort()) &&
      agreed === isAgreed &&
      agreed === (stated.certificate !== null),
    `the approvals of version ${version} are not those of the transcript`,
  );
}

async function checkAgreed(saved: SavedExport, stated: Version, keys: JSONWebKeySet): Promise<CertificatePayload> {
  const { version, sha256, values, certificate } = stated;
  const files = stated.files?.map((file) => certifiedFile.parse(file)) ?? [];
  const payload = await checkCertificate(
    certificate ?? "",
    keys,
    `The export's certificate of version ${version} fails. `,
  );
  const { document } = payload;
  const parties = payload.parties.map(({ name, domain }) => ({ name, approved: true, domain }));
  expectThat(
    document.version === version &&
      document.sha256 === sha256 &&
      isCertifiedAs([values, files, stated.parties], [document.values, document.files, parties]),
    `version ${version} is not what its certificate says`,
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
  const written = messages.filter(
    ({ role, event, content }) => role === "system" && (event ? event === "written" : WRITTEN_EARLIER.test(content)),
  );
  const numbers = document.versions.map(({ version }) => version);
  expectThat(
    isDeepStrictEqual(
      numbers,
      written.map((_, index) => index + 1),
    ),
    "versions are missing or were added",
  );

  const undigested = written.filter(({ event }) => !event).length;
  let last = payload;
  for (const stated of document.versions) {
    await checkAgainstLog(saved, stated, stated.version > undigested);
    if (stated.agreed) last = await checkAgreed(saved, stated, keys);
  }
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
