import type { JSONWebKeySet } from "jose";
import type { z } from "zod";
import type { CertificatePayload } from "../../server/documents/document.types";
import { sha256Of, findAccidentalChanges, verifyCertificate } from "../../server/documents/verify";
import { EXIT, Failure } from "../failure";

export function notVerified(problem: string, hint?: string): Failure {
  return new Failure(EXIT.refused, { code: "not_verified", message: `Not verified. ${problem}`, hint });
}

export function parseSaved<Schema extends z.ZodType>(schema: Schema, saved: string, problem: string): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(saved));
  } catch {
    throw notVerified(problem);
  }
}

export async function checkCertificate(jws: string, keys: JSONWebKeySet, about = ""): Promise<CertificatePayload> {
  const verdict = await verifyCertificate(jws, keys);
  if ("problem" in verdict) throw notVerified(about + verdict.problem);
  return verdict.payload;
}

export async function checkText(
  bytes: Buffer<ArrayBuffer>,
  { sha256 }: { sha256: string },
  hint?: string,
): Promise<void> {
  if ((await sha256Of(bytes)) === sha256) return;
  const changes = await findAccidentalChanges(bytes.toString(), sha256);
  if (changes.length === 0) throw notVerified("This is not the text that was approved.", hint);
  throw notVerified(
    `The words are the approved ones, but the bytes are not. ${changes.join(" ")}`,
    "Save the text again exactly, as `parlour document certificate` does.",
  );
}
