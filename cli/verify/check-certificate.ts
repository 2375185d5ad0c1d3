import type { JSONWebKeySet } from "jose";
import type { CertificatePayload } from "../../server/documents/document.types";
import { sha256Of, verifyCertificate } from "../../server/documents/verify";
import { EXIT, Failure } from "../failure";

export function notVerified(problem: string, hint?: string): Failure {
  return new Failure(EXIT.refused, { code: "not_verified", message: `Not verified. ${problem}`, hint });
}

export async function checkCertificate(jws: string, keys: JSONWebKeySet, about = ""): Promise<CertificatePayload> {
  const verdict = await verifyCertificate(jws, keys);
  if ("problem" in verdict) throw notVerified(about + verdict.problem);
  return verdict.payload;
}

type Change = [cause: string, undo: (text: string) => string];

/** What editors, shells and version control do to a file unasked. One of each group may have happened. */
const CHANGES: Change[][] = [
  [
    ["a byte order mark (BOM) was added", (text) => text.replace(/^\uFEFF/, "")],
    ["its byte order mark (BOM) was removed", (text) => `\uFEFF${text}`],
  ],
  [
    ["a last newline was added", (text) => text.replace(/\r?\n$/, "")],
    ["its last newline was removed", (text) => text + (text.includes("\r\n") ? "\r\n" : "\n")],
  ],
  [
    ["its line endings were changed from LF to CRLF", (text) => text.replaceAll("\r\n", "\n")],
    ["its line endings were changed from CRLF to LF", (text) => text.replace(/\r?\n/g, "\r\n")],
  ],
];

async function causesOf(text: string, sha256: string): Promise<string[] | undefined> {
  const suspects = CHANGES.reduce<Change[][]>(
    (sets, group) => [...sets, ...group.flatMap((change) => sets.map((set) => [...set, change]))],
    [[]],
  );
  for (const changes of suspects.sort((one, other) => one.length - other.length)) {
    const undone = changes.reduce((words, [, undo]) => undo(words), text);
    if ((await sha256Of(Buffer.from(undone))) === sha256) return changes.map(([cause]) => cause);
  }
  return undefined;
}

export async function checkText(
  bytes: Buffer<ArrayBuffer>,
  { sha256 }: { sha256: string },
  hint?: string,
): Promise<void> {
  if ((await sha256Of(bytes)) === sha256) return;
  const causes = await causesOf(bytes.toString(), sha256);
  if (!causes?.length) throw notVerified("This is not the text that was approved.", hint);
  throw notVerified(
    `The words are the approved ones, but the bytes are not: ${new Intl.ListFormat("en").format(causes)}.`,
    "Save the text again exactly, as `parlour document certificate` does.",
  );
}
