import { randomUUID } from "node:crypto";
import type { Config } from "../platform/config";
import type { Transaction } from "../platform/database/database";
import type { File } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import { once } from "../platform/retries";
import { visitorOf, type Access, type Visitor } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { rulesOf } from "../room/admission";
import { changeRoom } from "../room/changes/change-room";
import { refuseIfClosed, refuseIfPaused } from "../room/changes/close-room";
import type { Attachment } from "../room/log/attachments";
import type { Services } from "../room/services";
import type { Context } from "../room/trpc";
import { chunksOf, erasedMeanwhile, storeChunk } from "./chunks";
import { DISCARD_JOB } from "./discard-job";
import { BINARY_TYPE } from "./file-types";
import type { CheckInput, UploadInput } from "./file.inputs";
import { Inspection, type Findings } from "./inspect";
import { FILE_LIMITS } from "./limits";
import { refuseIfTooLarge, refuseUnlessSpace } from "./space";
import { attachmentOf } from "./stored-file";

/** `file` is a new row for the chunks, or the file that an earlier attempt with the same key stored. */
type StartedUpload = { file: File; retryKey: string | null };

function refuseUnlessFilesAllowed({ fileMaxBytes, roomFilesMaxBytes }: Config, { room, isOwner }: Access): void {
  if (fileMaxBytes === 0 || roomFilesMaxBytes === 0)
    throw new Refusal("files_not_taken", "This server takes no files.");
  if (!rulesOf(room).takesFiles) throw new Refusal("files_not_taken", "An app's room takes no files.");
  refuseIfClosed(room);
  if (!isOwner) refuseIfPaused(room);
}

/** Undefined for a caller who holds only a link room's id. */
function callerOf({ isOwner, participant, member }: Access): string | undefined {
  return isOwner ? "owner" : (participant?.id ?? member?.userId);
}

function uploaderOf({ services, client }: Context, access: Access): string {
  return callerOf(access) ?? services.keyring.hash(`${access.room.id} ${client}`);
}

function retryKeyOf(access: Access, key: string | null | undefined): string | null {
  return key ? `${callerOf(access) ?? ""}:${key}` : null;
}

/** An expired upload is deleted first, so that a late retry stores the file again. */
async function storedUnder(tx: Transaction, roomId: string, retryKey: string | null): Promise<File | null> {
  if (!retryKey) return null;
  await tx.file.deleteMany({ where: { roomId, retryKey, discardAt: { lte: new Date() } } });
  return tx.file.findFirst({ where: { roomId, retryKey } });
}

/** Makes every check that needs no bytes, and reserves the upload's space. */
function begin(
  context: Context,
  visitor: Visitor,
  { name, size = 0, idempotencyKey }: UploadInput,
): Promise<StartedUpload> {
  const { services } = context;
  const { config } = services;
  return changeRoom(services, visitor, "upload", async ({ tx, access, draft }) => {
    const [roomId, retryKey] = [access.room.id, retryKeyOf(access, idempotencyKey)];
    const earlier = await storedUnder(tx, roomId, retryKey);
    if (!earlier) refuseUnlessFilesAllowed(config, access);
    refuseIfTooLarge(config, size);
    if (earlier) return { file: earlier, retryKey };
    const reserved = { id: randomUUID(), roomId, size, uploader: uploaderOf(context, access) };
    await refuseUnlessSpace(config, tx, reserved);
    draft.otherBytes += size;
    const discardAt = new Date(Date.now() + FILE_LIMITS.unfinishedMs);
    const data = { ...reserved, name, type: BINARY_TYPE, discardAt, createdAt: draft.now };
    return { file: await tx.file.create({ data }), retryKey };
  });
}

/** Stores the chunks, or only hashes them on a retry. A body of unknown length reserves space as it arrives. */
async function receive(services: Services, visitor: Visitor, file: File, { bytes }: UploadInput): Promise<Findings> {
  const { config, db, storage } = services;
  const inspection = new Inspection();
  for await (const chunk of chunksOf(bytes ?? [])) {
    const start = inspection.size;
    inspection.add(chunk);
    const { size } = inspection;
    refuseIfTooLarge(config, size);
    if (file.sha256) continue;
    if (size > file.size) {
      await changeRoom(services, visitor, "upload", async ({ tx, draft }) => {
        draft.otherBytes += size - Math.max(start, file.size);
        await refuseUnlessSpace(config, tx, { ...file, size });
        await tx.file.updateMany({ where: { id: file.id }, data: { size } });
      });
    }
    storage.refuseIfDiskIsLow();
    await storeChunk(db, file.id, start, chunk);
  }
  return inspection.end();
}

/** The idempotency key is stored only now, so a broken attempt never blocks its retry. The first to finish wins. */
function finish(
  services: Services,
  visitor: Visitor,
  started: StartedUpload,
  sent: Findings & { name: string },
): Promise<File> {
  const { file, retryKey } = started;
  return changeRoom(services, visitor, "upload", ({ tx, access }) => {
    const discardAt = new Date(Date.now() + FILE_LIMITS.unusedMs);
    const key = {
      find: () => storedUnder(tx, access.room.id, retryKey),
      isSameRequest: ({ name, sha256 }: File) => name === sent.name && sha256 === sent.sha256,
      // A retry restarts the time that the caller has to name the file.
      replay: (earlier: File) =>
        earlier.discardAt ? tx.file.update({ where: { id: earlier.id }, data: { discardAt } }) : earlier,
    };
    return once(key, async () => {
      refuseUnlessFilesAllowed(services.config, access);
      const data = { ...sent, retryKey, discardAt };
      const [whole] = await tx.file.updateManyAndReturn({ where: { id: file.id, sha256: null }, data });
      if (!whole) throw erasedMeanwhile();
      return whole;
    });
  });
}

/** Checks whether an upload of this size would be accepted, without reserving anything. */
export async function checkUpload(context: Context, { size = 0, ...ref }: CheckInput): Promise<null> {
  const { config, db } = context.services;
  const access = await openRoom(context.services, visitorOf(context, ref), "upload");
  refuseUnlessFilesAllowed(config, access);
  refuseIfTooLarge(config, size);
  const file = { id: randomUUID(), roomId: access.room.id, size, uploader: uploaderOf(context, access) };
  await refuseUnlessSpace(config, db.prisma, file);
  return null;
}

/** Streams a file into the database. It resolves once all of it is on disk. */
export async function uploadFile(context: Context, input: UploadInput): Promise<Attachment> {
  const { services, origin } = context;
  const visitor = visitorOf(context, input);
  const started = await begin(context, visitor, input);
  try {
    const findings = await receive(services, visitor, started.file, input);
    const file = await finish(services, visitor, started, { ...findings, name: input.name });
    const stored = attachmentOf(visitor.anyId, file);
    services.hub.ring(DISCARD_JOB);
    return { ...stored, url: origin + stored.url };
  } finally {
    // If the database is unavailable, the discard job deletes the unfinished file later.
    await services.db.prisma.file.deleteMany({ where: { id: started.file.id, sha256: null } }).catch(() => undefined);
  }
}
