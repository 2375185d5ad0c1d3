import type { CertificatePayload } from "../../server/documents/document.types";
import { checkSignatures, type SignatureReport } from "../../server/keys/check-signatures";
import { partyAndValueIn, readFingerprint, readPublishedKeys, type KnownKeys } from "../../server/keys/known-keys";
import { readText } from "../options";
import { inQuotes, visible } from "../terminal";
import { notVerified } from "./check-certificate";

export interface KnownKeyOptions {
  fingerprint?: string[];
  partyKeys?: string[];
}

export async function knownKeysOf({ fingerprint = [], partyKeys = [] }: KnownKeyOptions): Promise<KnownKeys[]> {
  const published = partyKeys
    .map(partyAndValueIn)
    .map(async ({ party, value: path }) => readPublishedKeys(await readText(undefined, path), party));
  return [...(await Promise.all(published)), ...fingerprint.map(readFingerprint)];
}

/** Fails unless the parties' own signatures are sound, and were made with the keys that the options give. */
export async function checkParties(payload: CertificatePayload, options: KnownKeyOptions): Promise<SignatureReport> {
  const report = await checkSignatures(payload, await knownKeysOf(options));
  if (report.problems.length > 0) throw notVerified(visible(report.problems.join(" ")));
  return report;
}

export function describeSignatures({ parties, caveat }: SignatureReport): (string | false)[] {
  return [
    "The parties' own signatures:",
    ...parties.map(({ name, finding }) => `  ${inQuotes(name)}: ${visible(finding.replaceAll("\n", " "))}`),
    parties.some(({ fingerprint, restsOnOperator }) => fingerprint && restsOnOperator) &&
      "To compare a key, add --fingerprint NAME=FINGERPRINT or --party-keys NAME=FILE.",
    caveat ?? false,
  ];
}

export function signaturesAsJson({ parties }: SignatureReport): object[] {
  return parties.map(({ restsOnOperator, ...party }) => ({ ...party, rests_on_operator: restsOnOperator }));
}
