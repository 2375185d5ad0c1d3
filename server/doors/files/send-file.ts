import { create as contentDisposition } from "content-disposition";
import parseRange from "range-parser";
import { isImage, TEXT_TYPE } from "../../files/file-types";
import { safeFileName } from "../../files/safe-file-name";
import { Refusal } from "../../platform/refusal";
import type { Attachment } from "../../room/log/attachments";
import { COMMON_HEADERS, send, type Call } from "../call";
import { documentRefOf } from "../read-headers";
import type { Input } from "../route";
import { streamed } from "../write-stream";

type Stored = Pick<Attachment, "name" | "type" | "size" | "sha256">;
type Read = (start: number, end: number) => AsyncIterable<Buffer> | Promise<AsyncIterable<Buffer>>;

function headersOf(file: Stored): Record<string, string> {
  const type = isImage(file) ? "inline" : "attachment";
  return {
    "content-type": file.type === TEXT_TYPE ? `${TEXT_TYPE}; charset=utf-8` : file.type,
    "content-disposition": contentDisposition(safeFileName(file.name), { type }),
    // Even a browser that rendered the file would give it no script, and not our origin.
    "content-security-policy": `${COMMON_HEADERS["content-security-policy"]}; sandbox`,
    "accept-ranges": "bytes",
  };
}

/** Null for the whole file, which is also the answer to a `Range` that is malformed or has several parts. */
function rangeOf(call: Call, size: number, etag: string): { start: number; end: number } | null {
  const asked = call.req.header("range");
  if (!asked || !/^bytes=/i.test(asked) || (call.req.header("if-range") ?? etag) !== etag) return null;
  // The parser would refuse "the last N bytes" of a file that has fewer.
  const fitted = asked.replace(/(?<==-)\d+$/, (count) => String(Math.min(Number(count), size)));
  const ranges = parseRange(size, fitted, { combine: true });
  if (ranges === -1) {
    call.env.outgoing.setHeader("content-range", `bytes */${size}`);
    throw new Refusal("range_not_satisfiable", `The file has ${size} bytes.`, { field: "Range" });
  }
  const [only, another] = ranges === -2 ? [] : ranges;
  return only && !another ? { start: only.start, end: only.end + 1 } : null;
}

/** Sends bytes that never change, or the range of them that the call asks for. */
export async function sendStored(call: Call, file: Stored, read: Read): Promise<Response> {
  const etag = `"${file.sha256}"`;
  // A browser may keep its copy, but must ask each time, so that an erased room's images stop showing.
  const caching = { etag, "cache-control": "private, no-cache, no-transform" };
  if (call.req.header("if-none-match")?.includes(etag)) return send(call, 304, null, caching);

  const range = rangeOf(call, file.size, etag);
  const { start, end } = range ?? { start: 0, end: file.size };
  const bytes = await read(start, end);
  const headers = {
    ...headersOf(file),
    ...caching,
    "content-length": String(end - start),
    ...(range && { "content-range": `bytes ${start}-${end - 1}/${file.size}` }),
  };
  return streamed(call, bytes, headers, { status: range ? 206 : 200 });
}

export async function sendFile({
  call,
  caller,
  params,
}: Input<unknown, unknown, "roomId" | "fileId">): Promise<Response> {
  const ref = documentRefOf(call, params);
  const file = await caller.files.get(ref);
  return sendStored(call, file, async (start, end) => (await caller.files.open({ ...ref, start, end })).bytes);
}
