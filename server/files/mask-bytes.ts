import type { Ids } from "../room/access/watch-mask";

/** UTF-16 and UTF-32 put up to three zero bytes between an id's characters. */
const PADDING = "\\0{0,3}";
/** The most bytes that one id can extend past a given byte, in either direction. */
const MARGIN_BYTES = 35 * 4;

/** Finds an id in any letter case and Unicode encoding, with or without its hyphens. */
function patternOf(id: string): RegExp {
  const groups = id.split("-").map((digits) => digits.split("").join(PADDING));
  return new RegExp(groups.join(`${PADDING}(?:-${PADDING})?`), "gi");
}

export const holdsId = (bytes: Uint8Array, id: string): boolean =>
  patternOf(id).test(Buffer.from(bytes).toString("latin1"));

type Read = (start: number, end: number) => AsyncIterable<Buffer>;

/** Replaces the id digit for digit, so that the file's size and byte ranges do not change. */
function maskIn(bytes: Buffer, { id, watchId, firstWatchId }: Ids): void {
  const digits = (firstWatchId ?? watchId).replaceAll("-", "");
  for (const { 0: found, index } of bytes.toString("latin1").matchAll(patternOf(id))) {
    let next = 0;
    bytes.write(
      found.replace(/[\da-f]/gi, () => digits.charAt(next++)),
      index,
      "latin1",
    );
  }
}

/**
 * Reads a range of a file with the room's id masked. It reads extra bytes on both sides and holds back the end of each
 * chunk, so that an id is masked even where a chunk or the requested range cuts through it.
 */
export async function* maskedRange(
  room: Ids,
  read: Read,
  { start, end, size }: { start: number; end: number; size: number },
): AsyncGenerator<Buffer> {
  let at = Math.max(0, start - MARGIN_BYTES);
  const last = Math.min(size, end + MARGIN_BYTES);
  let held = Buffer.alloc(0);
  for await (const chunk of read(at, last)) {
    const bytes = Buffer.concat([held, chunk]);
    maskIn(bytes, room);
    const settled = at + bytes.length === last ? bytes.length : Math.max(0, bytes.length - MARGIN_BYTES);
    const wanted = bytes.subarray(Math.max(0, start - at), Math.max(0, Math.min(settled, end - at)));
    if (wanted.length > 0) yield wanted;
    held = bytes.subarray(settled);
    at += settled;
  }
}
