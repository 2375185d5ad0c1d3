import { z } from "zod";
import { speakerName } from "../platform/speaker-name";
import { wholeNumber } from "../platform/validation";
import { idempotencyKey, roomRef } from "../room/room.inputs";
import { FILE_LIMITS } from "./limits";

export const fileName = speakerName(FILE_LIMITS.nameCharacters).trim();

export const checkInput = roomRef.extend({
  asOwner: z.boolean().optional(),
  /** The size, if it is known before the bytes are read. */
  size: wholeNumber(0).optional(),
});
export type CheckInput = z.infer<typeof checkInput>;

export const uploadInput = checkInput.extend({
  name: fileName,
  /** JSON cannot hold a stream, so only a door can supply this. */
  bytes: z.custom<AsyncIterable<Uint8Array>>((given) => Symbol.asyncIterator in Object(given)).optional(),
  idempotencyKey: idempotencyKey.nullish(),
});
export type UploadInput = z.infer<typeof uploadInput>;

/** A name's password opens the files of its party's copy. */
export const fileRef = roomRef.extend({ fileId: z.string(), namePassword: z.string().nullish() });
export type FileRef = z.infer<typeof fileRef>;

/** `end` is the first byte that is not wanted. */
export const bytesInput = fileRef.extend({ start: wholeNumber(0).default(0), end: wholeNumber(0).optional() });
export type BytesInput = z.infer<typeof bytesInput>;
