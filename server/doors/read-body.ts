import { promisify } from "node:util";
import { unzip } from "node:zlib";
import { checkedSize, LONGEST_ESCAPE } from "../platform/json-text";
import { Refusal } from "../platform/refusal";

export const BODY_BYTES = 72 * 1024;

const utf8 = new TextDecoder("utf-8", { fatal: true });

export type Body = Record<string, unknown>;

export function mediaTypeOf(request: Request): string {
  return request.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";
}

function tooLarge(maxBytes: number): Refusal {
  return new Refusal("body_too_large", `The body must have at most ${maxBytes} bytes.`);
}

/** Returns null as soon as the body is known to be larger than `maxBytes`. */
async function readBytes(request: Request, maxBytes: number): Promise<Uint8Array | null> {
  const declared = request.headers.get("content-length");
  if (declared) return Number(declared) > maxBytes ? null : new Uint8Array(await request.arrayBuffer());
  // The reader is never cancelled, because that would close the connection before the refusal is sent.
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    size += chunk.value.length;
    if (size > maxBytes) return null;
    chunks.push(chunk.value);
  }
  return Buffer.concat(chunks);
}

const ENCODINGS = ["gzip", "x-gzip", "deflate"];
const ENCODING_HINT = "Send the body as it is, or gzip it and send Content-Encoding: gzip.";

/** The body's Content-Encoding, if it has one. */
function contentEncodingOf(request: Request): string | undefined {
  const encoding = request.headers.get("content-encoding")?.trim().toLowerCase();
  if (!encoding || encoding === "identity") return undefined;
  if (ENCODINGS.includes(encoding)) return encoding;
  const message = `This route does not take the Content-Encoding ${encoding.slice(0, 80)}.`;
  throw new Refusal("unsupported_media_type", message, {}, ENCODING_HINT);
}

/** Returns null once the output exceeds `maxBytes`, so that a small compressed body cannot fill the memory. */
async function decompress(bytes: Uint8Array, encoding: string, maxBytes: number): Promise<Uint8Array | null> {
  try {
    return await promisify(unzip)(bytes, { maxOutputLength: maxBytes });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return null;
    const message = `The body is not whole ${encoding} data, as its Content-Encoding says.`;
    throw new Refusal("invalid_request", message, {}, ENCODING_HINT);
  }
}

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** The body, with its Content-Encoding undone. Returns null if that is larger than `maxBytes`. */
export async function readWhole(request: Request, maxBytes: number): Promise<Uint8Array | null> {
  const encoding = contentEncodingOf(request);
  const sent = await readBytes(request, maxBytes).catch(() => {
    throw new Refusal("invalid_request", "The body ended before it was complete.");
  });
  const bytes = encoding && sent?.length ? await decompress(sent, encoding, maxBytes) : sent;
  if (bytes && isGzip(bytes)) {
    throw new Refusal(
      "unsupported_media_type",
      "The body is gzipped, and no Content-Encoding says so.",
      {},
      ENCODING_HINT,
    );
  }
  return bytes;
}

async function readText(request: Request, maxBytes: number, slack: number, read?: Uint8Array): Promise<string> {
  const bytes = read ?? (await readWhole(request, maxBytes * slack));
  if (!bytes || bytes.length > maxBytes * slack) throw tooLarge(maxBytes);
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Refusal("invalid_utf8", "The body is not UTF-8.");
  }
}

function parseJson(json: string): unknown {
  try {
    return json.trim() === "" ? {} : JSON.parse(json);
  } catch (error) {
    // The parser quotes the text around some faults, which may be a brief or a password.
    const cause = (error as SyntaxError).message.replace(/, (?:\.\.\.)?".*$/s, "");
    throw new Refusal("invalid_json", `The body is not JSON: ${cause}`);
  }
}

const FORM = "application/x-www-form-urlencoded";
/** Clients label JSON in all these ways: the form type is curl's default. */
const JSON_LABELS = ["application/json", "text/plain", FORM, ""];

export interface BodyFormat {
  /** By default 72 KiB. */
  maxBytes?: number;
  /** Returns a lower limit that depends on the parsed body. */
  maxBytesOf?: (body: Body) => number;
  takesForm?: boolean;
  /** The body may also be a list. */
  takesList?: boolean;
  /** The field that a `text/markdown` body fills, so that an agent needs no quoting. The others may be in the query. */
  markdownField?: string;
}

/** The body as a JSON object. No body is an empty one. `read` has its bytes, if they were read already. */
export async function readJson(request: Request, format: BodyFormat = {}, read?: Uint8Array): Promise<Body> {
  const { maxBytes = BODY_BYTES, takesForm, markdownField } = format;
  const type = mediaTypeOf(request);
  if (markdownField && type === "text/markdown")
    return { [markdownField]: await readText(request, format.maxBytesOf?.({}) ?? maxBytes, 1, read) };
  if (!JSON_LABELS.includes(type)) {
    throw new Refusal("unsupported_media_type", `This route does not take the Content-Type ${type.slice(0, 80)}.`);
  }
  const text = await readText(request, maxBytes, LONGEST_ESCAPE, read);
  const size = checkedSize(text, Buffer.byteLength(text));
  if (size > maxBytes) throw tooLarge(maxBytes);
  if (takesForm && type === FORM && !text.trimStart().startsWith("{"))
    return Object.fromEntries(new URLSearchParams(text));
  const body = parseJson(text);
  if (typeof body !== "object" || body === null || (Array.isArray(body) && !format.takesList)) {
    throw new Refusal("invalid_request", "The body must be a JSON object.");
  }
  const limit = format.maxBytesOf?.(body as Body) ?? maxBytes;
  if (size > limit) throw tooLarge(limit);
  return body as Body;
}
