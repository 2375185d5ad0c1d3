import { z } from "zod";
import { storableText } from "../../platform/validation";
import { MOST_ATTACHMENTS } from "../limits";

/** A file's details, as a line or a version of the document carries them. server/files stores the bytes. */
export const attachment = z.strictObject({
  id: z.uuid(),
  name: z.string(),
  size: z.int().describe("In bytes."),
  sha256: z.string(),
  type: z.string().describe("By its bytes: an image's type, `text/plain` for UTF-8, or `application/octet-stream`."),
  url: z.string().describe("Whoever may read the room may fetch it."),
});
export type Attachment = z.infer<typeof attachment>;

/** A file's id, from the id itself or from its `url`. */
export const fileIdIn = (given: string): string =>
  given.trim().replace(/\/$/, "").split("/").at(-1)?.toLowerCase() ?? "";

/** A query may list them with commas. */
export const fileIds = z
  .array(storableText)
  .overwrite((given) => [...new Set(given.flatMap((each) => each.split(",")).map(fileIdIn))])
  .max(MOST_ATTACHMENTS, `must list at most ${MOST_ATTACHMENTS} files`)
  .nullish()
  .describe("The ids of files that were uploaded to this room.");

/** Reads the attachments from a JSON column. */
export const attachmentsIn = (stored: unknown): Attachment[] | undefined =>
  (stored as Attachment[] | null) ?? undefined;

/** Adds the origin to each `url`. Only the path is stored, because the origin can change and an uploader could fake it. */
export function filesAt(origin: string, files: readonly Attachment[]): Attachment[] {
  // The database reorders JSON fields, so they are listed here to make every reply the same.
  return files.map(({ id, name, size, sha256, type, url }) => ({ id, name, size, sha256, type, url: origin + url }));
}

/** Gives a line or a version whole URLs. One with no files is returned as it is, so that readers can share it. */
export function withFilesAt<Carrier extends { files?: Attachment[] }>(origin: string, carrier: Carrier): Carrier {
  return carrier.files ? { ...carrier, files: filesAt(origin, carrier.files) } : carrier;
}
