import { PageFailure } from "@/components/api/failure";
import { PAGE_WORDS } from "@/components/api/page-words";
import { createApi, headersFor } from "@/components/api/trpc";
import { queryOf } from "@/server/contracts/import/query-of";
import type { ConvertedFile, FilePreview, ImportedVersion } from "@/server/contracts/import/import.types";
import { IMPORT_LIMITS } from "@/server/contracts/import/limits";
import type { WriteInput } from "@/server/documents/document.inputs";
import type { Attachment } from "@/server/room/log/attachments";
import type { Imported } from "./imported";

// A file cannot go through tRPC, so these calls use the conference door. Pages load this file only once one is chosen.

interface Sending {
  token?: string;
  idempotencyKey?: string;
  query?: object;
}

const PATIENCE_MS = 120_000;

async function send<Reply>(method: string, path: string, file: File, sending: Sending = {}): Promise<Reply> {
  const { token, idempotencyKey, query = {} } = sending;
  // The size is checked here, because a browser may not see a refusal that comes before it has sent the whole file.
  if (file.size > IMPORT_LIMITS.bytes) {
    const message = `A contract's file may have at most ${IMPORT_LIMITS.bytes / 2 ** 20} MiB.`;
    throw new PageFailure(message, "Save a copy without its pictures, and choose that.");
  }
  if (file.size === 0) throw new PageFailure("This file is empty.", "Choose another.");
  const response = await fetch(`/api/v1${path}?${queryOf(query)}`, {
    method,
    body: file,
    headers: {
      "Content-Type": "application/octet-stream",
      ...headersFor(token),
      ...(idempotencyKey && { "Idempotency-Key": idempotencyKey }),
    },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  // A proxy in front of the server has a limit of its own.
  if (response.status === 413 && !response.headers.get("content-type")?.includes("json"))
    throw new PageFailure("This file is too large for the server.", "Save a copy without its pictures.");
  const reply: unknown = await response.json();
  if (response.ok) return reply as Reply;
  const { error } = reply as { error: { code: keyof typeof PAGE_WORDS; message: string; hint: string } };
  const { message, hint } = { ...error, ...PAGE_WORDS[error.code] };
  throw new PageFailure(message, hint);
}

export const convertContract = (file: File): Promise<ConvertedFile> => send("POST", "/convert", file);

export function previewContract(
  file: File,
  token: string | undefined,
  { roomId, baseVersion }: Pick<WriteInput, "roomId" | "baseVersion">,
): Promise<FilePreview> {
  return send("PUT", `/rooms/${roomId}/document`, file, { token, query: { baseVersion, preview: true } });
}

/** Writes the version that came from a file, whose text the person may have corrected since. */
export async function saveContract(
  { file, text: converted, keepOriginal }: Imported,
  token: string | undefined,
  input: WriteInput & { idempotencyKey: string },
): Promise<ImportedVersion> {
  const { roomId, text, idempotencyKey, ...fields } = input;
  const name = file.name.toWellFormed();
  if (text === converted) {
    const query = { ...fields, name, keepOriginal };
    return send("PUT", `/rooms/${roomId}/document`, file, { token, idempotencyKey, query });
  }
  const { documents } = createApi(token);
  if (!keepOriginal) return documents.write.mutate(input);
  const upload = { token, idempotencyKey, query: { name } };
  const { id } = await send<Attachment>("POST", `/rooms/${roomId}/files`, file, upload).catch((error: unknown) => {
    throw error instanceof PageFailure
      ? new PageFailure(error.message, "Untick the file to save the text alone.")
      : error;
  });
  return (await documents.import.mutate({ ...input, fromFile: id })) as ImportedVersion;
}
