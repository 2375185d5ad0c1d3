import { randomUUID } from "node:crypto";
import { open, rename, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { StartupError } from "../startup-error";

// A backup is gzipped JSON lines: a header, batches of rows in PostgreSQL's text format, and a final row count.

const header = z.object({
  parlour_backup: z.literal(1),
  created_at: z.string(),
  migrations: z.array(z.string()),
  key_fingerprint: z.string(),
  /** Included only if Parlour generated the key, because then the operator has no other copy. */
  secret_key: z.string().optional(),
  columns: z.record(z.string(), z.array(z.string())),
});
export type Header = z.infer<typeof header>;

const entry = z.union([
  header,
  z.object({ table: z.string(), rows: z.array(z.string()) }),
  z.object({ row_count: z.int() }),
]);
export type Entry = z.infer<typeof entry>;

export async function* linesOf(entries: AsyncIterable<Entry>): AsyncGenerator<string> {
  // These two characters are escaped because some line readers treat them as line breaks.
  for await (const each of entries)
    yield `${JSON.stringify(each).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`)}\n`;
}

/** Writes to a temporary file, and renames it only once it is complete and on disk. */
export async function writeBackup(file: string, lines: AsyncIterable<string | Buffer>): Promise<void> {
  const draft = `${file}.${randomUUID()}.part`;
  const explain = (error: unknown): never => {
    // The temporary file's name is cut from the message, because it would only confuse.
    throw new StartupError(`${file} cannot be written: ${(error as Error).message.replace(/, \w+(?: '.*)?$/, "")}.`);
  };
  const handle = await open(draft, "wx", 0o600).catch(explain);
  try {
    await pipeline(lines, createGzip({ chunkSize: 256 * 1024 }), async (packed: AsyncIterable<Buffer>) => {
      for await (const bytes of packed) await handle.appendFile(bytes).catch(explain);
    });
    await handle.sync().catch(explain);
    await handle.close();
    await rename(draft, file).catch(explain);
  } finally {
    await handle.close();
    await rm(draft, { force: true });
  }
}

export function damaged(file: string): StartupError {
  return new StartupError(`${file} is not a whole backup of this Parlour or an earlier one.`);
}

export async function* readBackup(file: string): AsyncGenerator<Entry, void> {
  const bytes = (await open(file)).createReadStream();
  const text = createGunzip();
  try {
    const lines = createInterface({ input: bytes.on("error", (error) => text.destroy(error)).pipe(text) });
    for await (const line of lines) yield entry.parse(JSON.parse(line));
  } catch {
    throw damaged(file);
  } finally {
    bytes.destroy();
  }
}
