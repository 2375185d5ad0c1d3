import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { openPromise } from "yauzl";
import type { CertifiedFile } from "../../server/documents/document.types";
import { pathInArchive } from "../../server/files/safe-file-name";
import { inQuotes } from "../terminal";
import { sha256OfStream } from "../transfer-files";
import { notVerified } from "./check-certificate";
import type { SavedExport } from "./saved-export";

/** Files are matched by their content, because saving one may change its name. */
export async function checkFolder(folder: string, certified: readonly CertifiedFile[]): Promise<void> {
  const digests = new Set<string>();
  for (const name of await readdir(folder, { recursive: true })) {
    const found = await stat(join(folder, name));
    if (found.isFile() && certified.some(({ size }) => size === found.size))
      digests.add(await sha256OfStream(createReadStream(join(folder, name))));
  }
  const missing = certified.find(({ sha256 }) => !digests.has(sha256));
  if (missing) throw notVerified(`${folder} lacks the file ${inQuotes(missing.name)} as it was approved.`);
}

/** Checks that the archive has every file that a line names, including the files of versions. */
export function checkArchived({ messages, room }: SavedExport, digests: ReadonlyMap<string, string>): void {
  const changed = messages
    .flatMap(({ files = [] }) => files)
    .find((file) => digests.get(pathInArchive(file)) !== file.sha256);
  const hint = room.id ? undefined : "A watch link hides the room's id in a file: export with the room's own link.";
  if (changed) throw notVerified(`In the export, the file ${inQuotes(changed.name)} is missing or was changed.`, hint);
}

/** An export.zip's record, and the SHA-256 of each of its other files by path. */
export async function readArchive(path: string): Promise<{ record: string; digests: Map<string, string> }> {
  await stat(path);
  const archive = { record: "", digests: new Map<string, string>() };
  const seen = new Set<string>();
  try {
    const zip = await openPromise(path);
    for await (const entry of zip.eachEntry()) {
      // Programs differ on which of two entries with one name they unpack.
      if (seen.has(entry.fileName)) throw new Error("A name stands twice.");
      seen.add(entry.fileName);
      const bytes = await zip.openReadStreamPromise(entry);
      if (entry.fileName === "export.json") archive.record = await text(bytes);
      else archive.digests.set(entry.fileName, await sha256OfStream(bytes));
    }
  } catch {
    throw notVerified(`${path} is not a whole export.zip.`);
  }
  return archive;
}
