import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { contractTooLarge } from "../../contracts/import/convert-file";
import { formatOf } from "../../contracts/import/file-format";
import { IMPORT_LIMITS } from "../../contracts/import/limits";
import { Refusal } from "../../platform/refusal";
import { mediaTypeOf, readJson, readWhole, type Body, type BodyFormat } from "../read-body";

/** The start of a JSON object, perhaps with a shell's quote left on it, or of a form. `{{` begins a placeholder. */
const FIELDS = /^\s*(?:'?\{(?!\{)|(?:text|edits|values|baseVersion)=)/;
const HEAD_BYTES = 1024;

export const NOT_A_FORM_HINT = "Send the file's bytes alone, as `curl --data-binary @FILE` does.";

/** The bytes decide before the label does, because clients send files under any Content-Type, or none. */
function isFile(request: Request, bytes: Uint8Array, { markdownField }: BodyFormat): boolean {
  const type = mediaTypeOf(request);
  if (formatOf(bytes) !== "txt") return true;
  if (type === "application/json") return false;
  const hasFields = FIELDS.test(legacyHookDecode(bytes.subarray(0, HEAD_BYTES)));
  if (!markdownField) return !hasFields;
  const query = new URL(request.url).searchParams;
  // Markdown in UTF-8 is the text itself, to the byte. Only a file has a preview.
  if (type === "text/markdown") return !isUtf8(bytes) || query.get("preview") === "true";
  // A text file has no place for fields, so it comes with a query. Without one, the body is faulty JSON.
  return !hasFields && query.has("baseVersion");
}

/** Reads a body that is a contract's file or, if the route has a `markdownField`, may be its usual fields instead. */
export async function readFileOrFields(
  request: Request,
  format: BodyFormat,
): Promise<{ file?: Uint8Array; sent: Body }> {
  if (mediaTypeOf(request) === "multipart/form-data")
    throw new Refusal(
      "unsupported_media_type",
      "This route takes a file's raw bytes, not a form.",
      {},
      NOT_A_FORM_HINT,
    );
  const mayBeFile = !format.markdownField || mediaTypeOf(request) !== "application/json" || request.url.includes("?");
  if (!mayBeFile) return { sent: await readJson(request, format) };
  const bytes = await readWhole(request, IMPORT_LIMITS.bytes);
  if (!bytes) throw contractTooLarge();
  if (isFile(request, bytes, format)) return { file: bytes, sent: {} };
  if (format.markdownField) return { sent: await readJson(request, format, bytes) };
  throw new Refusal("unsupported_media_type", "This route takes a file's raw bytes, not JSON.", {}, NOT_A_FORM_HINT);
}
