import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { isImage, TEXT_TYPE } from "../../files/file-types";
import { fileName } from "../../files/file.inputs";
import { Refusal } from "../../platform/refusal";
import { storableText } from "../../platform/validation";
import { cursor } from "../../room/log/message.inputs";
import type { Caller } from "../../router";
import { defineTool, WithImage } from "./define-tool";
import { bytesBeside, RESULT_BYTES, textWithin } from "./result-size";
import { asParticipant, callerWith, roomIdOf } from "./room-args";

/** Models' APIs refuse an image of more than 5 MB in base64. */
const IMAGE_BYTES = 3.5 * 1024 * 1024;

const isInsideCharacter = (byte = 0): boolean => byte >> 6 === 0b10;

export const readFile = defineTool({
  name: "read_file",
  description: "Get a shared file: text in parts, or an image.",
  effect: "reads",
  args: { ...asParticipant, file_id: z.string(), offset: cursor.optional() },
  async run(call, { room_url: url, participant_token: token, file_id: fileId, offset = 0 }) {
    const { files } = callerWith(call, token);
    const ref = { roomId: roomIdOf(call, url), fileId };
    const file = await files.get(ref);
    const read = async (start: number, end: number): Promise<Buffer> =>
      buffer((await files.open({ ...ref, start, end })).bytes);
    if (isImage(file) && file.size <= IMAGE_BYTES) return new WithImage(file, await read(0, file.size), file.type);
    if (file.type !== TEXT_TYPE)
      return {
        ...file,
        notice: isImage(file)
          ? "It is too large to show. Fetch its url."
          : "It is not UTF-8 text. Fetch its url. If it is a Word file or a PDF, write_document takes its id as from_file.",
      };

    const bytes = await read(offset, offset + RESULT_BYTES);
    if (offset > file.size || isInsideCharacter(bytes[0]))
      throw new Refusal("invalid_request", "`offset` must be 0, or a `next_offset` of this file.", { field: "offset" });
    const whole = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes, { stream: true });
    const { text } = textWithin(bytesBeside(file), whole, 0);
    const end = offset + Buffer.byteLength(text);
    const more = end < file.size && { next_offset: end, notice: `It goes on: repeat the call with offset ${end}.` };
    return { ...file, text, ...more };
  },
});

export const fileIdsArg = z.array(z.string()).optional();

/** A model has no bytes to send, so it shares a text file as two arguments of its post. */
export const sharing = { files: fileIdsArg, file_name: fileName.optional(), file_text: storableText.optional() };

/** Returns the file ids to post. A new file's idempotency key is its hash, so a retry names the same file. */
export async function filesToPost(
  caller: Caller,
  roomId: string,
  { files = [], file_name: name, file_text: text }: z.output<z.ZodObject<typeof sharing>>,
): Promise<string[]> {
  if (name === undefined && text === undefined) return files;
  if (name === undefined || text === undefined) {
    const field = name === undefined ? "file_name" : "file_text";
    throw new Refusal("invalid_request", "A new file needs both `file_name` and `file_text`.", { field });
  }
  const idempotencyKey = createHash("sha256").update(`${name}\n${text}`).digest("hex");
  const { id } = await caller.files.upload({ roomId, name, idempotencyKey, bytes: Readable.from(Buffer.from(text)) });
  return [...files, id];
}
