import type { File } from "../platform/database/generated/client";
import { isUuid } from "../platform/validation";
import { visitorOf, type Access, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { shownTo } from "../room/access/watch-mask";
import { fileIdIn, filesAt, type Attachment } from "../room/log/attachments";
import type { Context } from "../room/trpc";
import { readChunks } from "./chunks";
import type { BytesInput, FileRef } from "./file.inputs";
import { maskedRange } from "./mask-bytes";
import { attachmentOf, available, fileNotFound } from "./stored-file";

async function openFile(context: Context, { fileId, ...ref }: FileRef): Promise<{ access: Access; file: File }> {
  const access = await openRoom(context.services, visitorOf(context, ref), "read");
  const id = fileIdIn(fileId);
  const where = { id, roomId: access.room.id, ...available() };
  const file = isUuid(id) && (await context.services.db.prisma.file.findFirst({ where }));
  if (!file) throw fileNotFound(id);
  return { access, file };
}

export async function describeFile(context: Context, ref: FileRef): Promise<Attachment> {
  const { access, file } = await openFile(context, ref);
  const described = attachmentOf(access.room.id, file);
  return shownTo(access, { ...described, url: context.origin + described.url });
}

/** Lists the files that a message or a version names, oldest first. */
export async function listFiles(context: Context, ref: RoomRef): Promise<Attachment[]> {
  const access = await openRoom(context.services, visitorOf(context, ref), "read");
  const files = await context.services.db.prisma.file.findMany({
    where: { roomId: access.room.id, discardAt: null },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const attachments = files.map((file) => attachmentOf(access.room.id, file));
  return shownTo(access, filesAt(context.origin, attachments));
}

/** Checks access at once, but reads nothing until the caller asks for the first chunk. */
export async function readBytes(context: Context, input: BytesInput): Promise<AsyncGenerator<Buffer>> {
  const { access, file } = await openFile(context, input);
  const { id, size } = file;
  const [start, end] = [input.start, Math.min(input.end ?? size, size)];
  const read = (from: number, to: number): AsyncGenerator<Buffer> => readChunks(context.services.db, id, from, to);
  return access.watching ? maskedRange(access.room, read, { start, end, size }) : read(start, end);
}
