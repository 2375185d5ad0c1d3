import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { formatOf } from "../server/contracts/import/file-format";
import type { ConvertedFile, ImportedVersion } from "../server/contracts/import/import.types";
import { queryOf } from "../server/contracts/import/query-of";
import { callServer, type ServerCall } from "./call-server";
import { escapeControls } from "./terminal";

export interface ContractFile {
  name?: string;
  sha256: string;
  bytes: Blob;
}

/** Reads a file or standard input. UTF-8 is the text itself, and the server converts anything else. */
export async function readContract(given: string | undefined): Promise<{ text?: string; file?: ContractFile }> {
  const path = given === "-" ? undefined : given;
  const bytes = await (path ? readFile(path) : buffer(process.stdin));
  if (formatOf(bytes) === "txt" && isUtf8(bytes)) return { text: new TextDecoder().decode(bytes) };
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  return { file: { name: path && basename(path), sha256, bytes: new Blob([bytes]) } };
}

/** Sends a file as the body of a call, whose fields then go in the query. A password goes in a header instead. */
export function sendContract(
  url: string,
  { body, ...call }: ServerCall,
  { name, bytes }: ContractFile,
  { original }: { original?: boolean },
): Promise<ImportedVersion> {
  const { namePassword, ...fields } = body as { namePassword?: string };
  const query = queryOf({ ...fields, name, keepOriginal: original });
  return callServer(`${url}?${query}`, { ...call, bytes, namePassword, isLong: true });
}

/** The text of a file, for a room that does not exist yet. */
export async function textOfContract(
  origin: string,
  path: string,
  { retry }: Pick<ServerCall, "retry">,
): Promise<Partial<ConvertedFile>> {
  const { text, file } = await readContract(path);
  if (!file) return { text };
  const converted = await callServer<ConvertedFile>(`${origin}/api/v1/convert`, {
    bytes: file.bytes,
    isLong: true,
    retry,
  });
  const onlyText =
    "The room has only the file's text. To share the file and its comments too, use parlour document write.";
  return { ...converted, warnings: [...converted.warnings, onlyText] };
}

export const warningLines = (warnings: string[] = []): string[] =>
  warnings.map((warning) => escapeControls(`Warning: ${warning}`));
