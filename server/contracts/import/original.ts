import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { describeFile, readBytes } from "../../files/read-files";
import { uploadFile } from "../../files/upload-file";
import { isRefusal } from "../../platform/refusal";
import { rulesOf } from "../../room/admission";
import type { RoomState } from "../../room/room-state";
import { invalidField } from "../../room/terms/terms";
import type { Context } from "../../room/trpc";
import { contractTooLarge } from "./convert-file";
import { formatOf } from "./file-format";
import type { ImportInput } from "./import.inputs";
import { IMPORT_LIMITS } from "./limits";

// The file that a version comes from. The room keeps it, but only the text is approved.

export const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

/** The bytes that came with the request, or those of the upload that it names. */
export async function bytesOf(context: Context, { roomId, bytes, fromFile }: ImportInput): Promise<Uint8Array> {
  if (bytes && !fromFile) return bytes;
  if (bytes || !fromFile) throw invalidField("fromFile", "or a file as the body is required, and not both");
  const ref = { roomId, fileId: fromFile };
  if ((await describeFile(context, ref)).size > IMPORT_LIMITS.bytes) throw contractTooLarge();
  return buffer(await readBytes(context, { ...ref, start: 0 }));
}

const notKept = (why: string): { warnings: string[] } => ({ warnings: [`The original file was not kept. ${why}`] });

/** Uploads the file, unless it is an upload already. A room that cannot take it still gets the text, with a warning. */
export async function storeOriginal(
  context: Context,
  room: RoomState,
  { roomId, fromFile, name }: ImportInput,
  bytes: Uint8Array,
): Promise<{ id?: string; warnings: string[] }> {
  if (fromFile) return { id: (await describeFile(context, { roomId, fileId: fromFile })).id, warnings: [] };
  if (!rulesOf(room).takesFiles) return notKept("An app's room takes no files.");
  const file = { roomId, name: name ?? `original.${formatOf(bytes)}`, size: bytes.length };
  // With this key, a second attempt at a refused version takes no more of the room's space.
  const idempotencyKey = hashOf(Buffer.from(`${file.name}\n${hashOf(bytes)}`));
  try {
    const { id } = await uploadFile(context, { ...file, idempotencyKey, bytes: Readable.from([bytes]) });
    return { id, warnings: [] };
  } catch (error) {
    if (!isRefusal(error, "files_not_taken", "file_too_large", "room_files_full")) throw error;
    return notKept(error.message);
  }
}
