import type { Database } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import { FILE_LIMITS } from "./limits";

/** This bounds the memory of one upload or download, and how long it blocks the embedded database. */
const CHUNK_BYTES = 256 * 1024;

/** Cuts a body into chunks. They share one buffer, so each must be used before the next is asked for. */
export async function* chunksOf(body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Buffer> {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  try {
    for await (const part of body) {
      for (let taken = 0; taken < part.length;) {
        const piece = part.subarray(taken, taken + CHUNK_BYTES - filled);
        chunk.set(piece, filled);
        taken += piece.length;
        filled = (filled + piece.length) % CHUNK_BYTES;
        if (filled === 0) yield chunk;
      }
    }
  } catch {
    throw new Refusal("invalid_request", "The body ended before it was complete.");
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}

export function erasedMeanwhile(): Refusal {
  return new Refusal("file_not_found", "This file was erased while it was on its way.");
}

// These use plain SQL, because Prisma would pass the bytes through base64.
const STORE_CHUNK = `
  WITH file AS (UPDATE "File" SET "discardAt" = $4 WHERE id = $1 RETURNING id)
  INSERT INTO "FileChunk" ("fileId", start, bytes) SELECT id, $2, $3 FROM file RETURNING start`;

const READ_CHUNK = `
  SELECT substring(bytes FROM $2 - start + 1 FOR $3) AS bytes FROM "FileChunk"
  WHERE "fileId" = $1 AND start = (SELECT max(start) FROM "FileChunk" WHERE "fileId" = $1 AND start <= $2)`;

/** Each chunk commits alone, so a slow uploader holds neither a lock nor a connection. */
export async function storeChunk(db: Database, fileId: string, start: number, chunk: Buffer): Promise<void> {
  const discardAt = new Date(Date.now() + FILE_LIMITS.unfinishedMs);
  const { rows } = await db.executeSql(STORE_CHUNK, [fileId, start, chunk, discardAt]);
  if (rows.length === 0) throw erasedMeanwhile();
}

/** The bytes from `start` up to `end`. A chunk is fetched only when the reader has taken the one before. */
export async function* readChunks(db: Database, fileId: string, start: number, end: number): AsyncGenerator<Buffer> {
  for (let at = start; at < end;) {
    const [row] = (await db.executeSql(READ_CHUNK, [fileId, at, end - at])).rows as { bytes: Buffer }[];
    if (!row?.bytes.length) throw erasedMeanwhile();
    at += row.bytes.length;
    yield row.bytes;
  }
}
