import type { CertifiedKey } from "./key.types";

/** How a party of a certificate signed, in the words of the pages, the PDF and the command line. */
export function wayOfSigning({ signature }: CertifiedKey): string {
  if (!signature) return "Did not sign with a key of its own.";
  return typeof signature === "string" ? "Signed with a key of its own." : "Signed with a passkey.";
}
