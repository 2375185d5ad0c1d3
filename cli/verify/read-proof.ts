import { createReadStream } from "node:fs";
import { certificateReply, type KeySet } from "../../server/documents/document.types";
import { PDF_LIMITS } from "../../server/pdf/pdf.types";
import { isPdf, TOO_LARGE, type PdfFindings } from "../../server/pdf/verify/pdf-findings";
import { usageFailure } from "../failure";
import { notVerified, parseSaved } from "./check-certificate";
import type { PdfOptions } from "./describe-pdf";
import { serverKeysOf, type ServerKeyOptions } from "./server-keys";

interface Proof {
  jws: string;
  text?: string;
  keys: KeySet;
  /** Set if the proof is a PDF, which has then been checked. */
  pdf?: PdfFindings;
}

async function readBytes(path: string): Promise<Buffer<ArrayBuffer>> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of (path === "-" ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
    size += part.length;
    if (size > PDF_LIMITS.bytes) throw notVerified(TOO_LARGE);
    parts.push(part);
  }
  return Buffer.concat(parts);
}

/** Ignores a byte order mark or line breaks that an editor or a mail program added. */
function certificateIn(bytes: Buffer, path: string): Pick<Proof, "jws" | "text"> {
  const saved = bytes.toString().trim();
  if (!saved.startsWith("{")) return { jws: saved.replace(/\s/g, "") };
  return parseSaved(certificateReply.loose(), saved, `${path} is neither a JWS nor a reply with \`jws\` and \`text\`.`);
}

/** Reads a PDF or a certificate, and the server's keys that check it. */
export async function readProof(path: string, options: ServerKeyOptions & PdfOptions): Promise<Proof> {
  const bytes = await readBytes(path);
  const given = await serverKeysOf(options);
  if (isPdf(bytes) || /\.pdf$/i.test(path)) {
    const { findings, keys } = await (await import("./check-pdf")).checkPdf(bytes, given, options);
    return { jws: findings.jws, text: findings.text, keys, pdf: findings };
  }
  if (!given) throw usageFailure("Give the server's keys too, with --keys JWKS or --server URL.");
  return { ...certificateIn(bytes, path), keys: given };
}
