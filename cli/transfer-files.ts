import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, openAsBlob } from "node:fs";
import { rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Attachment } from "../server/room/log/attachments";
import { callServer, fetchWith, type ServerCall } from "./call-server";
import { usageFailure } from "./failure";
import type { Place } from "./place";

export async function sha256OfStream(bytes: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest("hex");
}

/** Uploads files and returns their ids. The idempotency key is a hash of the file, so a rerun gets the same ids. */
export async function uploadFiles(
  place: Place,
  paths: string[] | undefined,
  retry: number,
): Promise<string[] | undefined> {
  if (!paths) return undefined;
  for (const path of paths) if (!(await stat(path)).isFile()) throw usageFailure(`${path} is not a file.`);
  const ids: string[] = [];
  for (const path of paths) {
    const name = encodeURIComponent(basename(path));
    const idempotencyKey = createHash("sha256")
      .update(name)
      .update(await sha256OfStream(createReadStream(path)))
      .digest("hex");
    const call = { bytes: await openAsBlob(path), isLong: true, token: place.kept.token, idempotencyKey, retry };
    ids.push((await callServer<Attachment>(`${place.room.api}/files?name=${name}`, call)).id);
  }
  return ids;
}

/** Downloads to a temporary file, and renames it only once it is complete. */
export async function saveReply(url: string, call: ServerCall, path: string): Promise<void> {
  const draft = join(dirname(path), `.${randomUUID()}.part`);
  // Creating the file first makes an unwritable folder fail here, instead of causing retries.
  await writeFile(draft, "");
  try {
    await fetchWith(url, { ...call, isLong: true }, ({ body }) => pipeline(body ?? [], createWriteStream(draft)));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
