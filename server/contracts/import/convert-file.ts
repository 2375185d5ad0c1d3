import { defineTask } from "../../platform/background/task";
import { formatSize } from "../../platform/byte-sizes";
import { Refusal } from "../../platform/refusal";
import type { Context } from "../../room/trpc";
import type { ConvertedFile, ReadContract } from "./import.types";
import { IMPORT_LIMITS } from "./limits";

export const READ_CONTRACT = defineTask({
  name: "Reading this file",
  hint: "Save a copy that has only the contract's text, or copy its words and send them as text.",
  maxSeconds: 20,
  maxMegabytes: 768,
  load: async () => (await import("./read-contract")).readContract,
});

export function contractTooLarge(): Refusal {
  const message = `A file that is to become the document may have at most ${formatSize(IMPORT_LIMITS.bytes)}.`;
  return new Refusal("file_too_large", message, {}, "Save a copy without its pictures, and send that.");
}

/** Reads a contract's file in a background process. */
export async function convertFile(
  { services, client }: Pick<Context, "services" | "client">,
  bytes: Uint8Array,
): Promise<ReadContract> {
  if (bytes.length > IMPORT_LIMITS.bytes) throw contractTooLarge();
  if (bytes.length === 0)
    throw new Refusal("no_text_in_file", "This file is empty.", {}, "Check that the file was sent.");
  await services.limits.count("file conversions", client);
  return services.background.run(READ_CONTRACT, client, bytes);
}

/** Warns of what sharing the file itself would give away, although the text does not have it. */
export function sharingWarningsOf(file: ReadContract): string[] {
  if (!("unshown" in file) || file.unshown.length === 0) return [];
  const kinds = new Intl.ListFormat("en-GB").format(file.unshown);
  return [`The original file still holds ${kinds}. If the room keeps it, the other parties can download it.`];
}

/** The text for a room that does not exist yet. */
export async function textOfFile(
  context: Pick<Context, "services" | "client">,
  bytes: Uint8Array,
): Promise<ConvertedFile> {
  const file = await convertFile(context, bytes);
  const comments = "comments" in file ? file.comments.length : 0;
  return {
    text: file.markdown,
    warnings: [...file.warnings, ...sharingWarningsOf(file)],
    comments: comments || undefined,
  };
}
