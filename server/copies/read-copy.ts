import type { CertificateInput, DocumentRef, ReadDocumentInput } from "../documents/document.inputs";
import type { CertificateReply, DocumentView, VersionSummary } from "../documents/document.types";
import { pdfUrlOf } from "../documents/read-document";
import { certifiedStatementOf } from "../documents/statements";
import { diffBetween } from "../documents/unified-diff";
import { readChunks } from "../files/chunks";
import type { BytesInput, FileRef } from "../files/file.inputs";
import { fileNotFound } from "../files/stored-file";
import type { Copy } from "../platform/database/generated/client";
import { isRefusal, Refusal, type Reason } from "../platform/refusal";
import { fileIdIn, withFilesAt, type Attachment } from "../room/log/attachments";
import type { Context } from "../room/trpc";
import { findCopies } from "./find-copies";

// A copy answers the same calls as a room's document, but only for the agreed versions that it holds.

/** The versions that a caller's copies hold between them. */
export interface KeptVersions {
  roomId: string;
  versions: number[];
  keptUntil: string;
}

export function versionsIn(first: Copy, copies: Copy[]): KeptVersions {
  const versions = [...new Set(copies.flatMap((copy) => copy.versions))].sort((one, other) => one - other);
  return { roomId: first.roomId, versions, keptUntil: first.keptUntil.toISOString() };
}

const KEPT_OUT: Reason[] = [
  "room_not_found",
  "room_deleted",
  "room_expired",
  "link_revoked",
  "access_revoked",
  "members_only",
  "other_organization",
];

/** Reads from the room or, where that no longer lets the caller in, from the caller's copy. */
export async function fromRoomOrCopy<Input extends DocumentRef, Reply>(
  context: Context,
  input: Input,
  fromRoom: (context: Context, input: Input) => Promise<Reply>,
  fromCopy: (context: Context, held: KeptVersions, input: Input) => Promise<Reply>,
): Promise<Reply> {
  try {
    return await fromRoom(context, input);
  } catch (error) {
    const copies = isRefusal(error, ...KEPT_OUT) ? await findCopies(context, input) : [];
    if (!copies[0]) throw error;
    return fromCopy(context, versionsIn(copies[0], copies), input);
  }
}

export async function keptSummaries(
  { services, origin }: Context,
  { roomId, versions }: KeptVersions,
): Promise<VersionSummary[]> {
  const kept = await services.db.prisma.keptVersion.findMany({
    where: { roomId, version: { in: versions } },
    orderBy: { version: "asc" },
    select: { summary: true },
  });
  return kept.map(({ summary }) => withFilesAt(origin, summary as VersionSummary));
}

async function keptVersion(
  { services, origin }: Context,
  { roomId, versions }: KeptVersions,
  reason: "version_not_found" | "certificate_not_found",
  version = Math.max(...versions),
): Promise<{ summary: VersionSummary; text: string; certificate: string }> {
  const where = { roomId_version: { roomId, version } };
  const kept = versions.includes(version) && (await services.db.prisma.keptVersion.findUnique({ where }));
  if (kept) return { ...kept, summary: withFilesAt(origin, kept.summary as VersionSummary) };
  const hint = `Ask for one that it holds: ${versions.join(", ")}.`;
  throw new Refusal(reason, `Your copy holds only what you agreed to, and not version ${version}.`, {}, hint);
}

export async function keptDocument(
  context: Context,
  held: KeptVersions,
  input: ReadDocumentInput,
): Promise<DocumentView> {
  const find = async (version?: number): Promise<VersionSummary & { text: string; statement: string }> => {
    const { summary, text, certificate } = await keptVersion(context, held, "version_not_found", version);
    return { ...summary, text, statement: certifiedStatementOf(held.roomId, certificate) };
  };
  const { diffFrom } = input;
  const kept = await find(input.version);
  const last = Math.max(...held.versions);
  const pdfUrl = pdfUrlOf(context.origin, { roomId: held.roomId, version: kept.version });
  const view = { pdfUrl, ...kept, currentVersion: last, agreedVersion: last, keptUntil: held.keptUntil };
  if (diffFrom === undefined) return view;
  return { ...view, text: undefined, diff: diffBetween(diffFrom === 0 ? null : await find(diffFrom), kept) };
}

export async function keptCertificate(
  context: Context,
  held: KeptVersions,
  input: CertificateInput,
): Promise<CertificateReply> {
  const { certificate: jws, text } = await keptVersion(context, held, "certificate_not_found", input.version);
  return { jws, text, keptUntil: held.keptUntil };
}

export async function keptFile(context: Context, held: KeptVersions, { fileId }: FileRef): Promise<Attachment> {
  const id = fileIdIn(fileId);
  const file = (await keptSummaries(context, held)).flatMap(({ files = [] }) => files).find((each) => each.id === id);
  if (!file) throw fileNotFound(id);
  return file;
}

export async function keptBytes(
  context: Context,
  held: KeptVersions,
  input: BytesInput,
): Promise<AsyncGenerator<Buffer>> {
  const { id, size } = await keptFile(context, held, input);
  return readChunks(context.services.db, id, input.start, Math.min(input.end ?? size, size));
}
