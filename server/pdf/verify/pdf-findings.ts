import type { CertificatePayload, CertifiedFile } from "../../documents/document.types";
import type { SignatureReport } from "../../keys/check-signatures";
import { PDF_LIMITS } from "../pdf.types";

// What checking a PDF finds, and the sentences in which the page and the command line say it. It loads no heavy code.

export interface SealFindings {
  /** The name on the seal's X.509 certificate, which is its holder's own claim. */
  name: string;
  timestamp?: { at: string; by: string };
}

export interface PdfFindings {
  jws: string;
  payload: CertificatePayload;
  text: string;
  signatures: SignatureReport;
  /** The approved files that were too large to attach. */
  notAttached: CertifiedFile[];
  seal: SealFindings;
  /** The `kid` of the key that signed both the certificate and the file. */
  keyId: string;
  /** Whether that key is among the server's keys that were given. Otherwise anyone could have made the file. */
  isKeyKnown: boolean;
}

export const TOO_LARGE = `This file is over ${PDF_LIMITS.bytes / 2 ** 20} MiB, which no PDF of an agreement is.`;

export const isPdf = (bytes: Uint8Array): boolean => new TextDecoder().decode(bytes.subarray(0, 5)) === "%PDF-";

/** How the reader's medium shows a name that the file supplies, and a time. */
interface Showing {
  name: (name: string) => string;
  moment: (time: string) => string;
}

export interface Statements {
  heading: string;
  sentences: string[];
}

/** Says what the checks of the file established, what rests on the operator, and what was not checked. */
export function describePdf(
  { payload, notAttached, seal, keyId, isKeyKnown }: PdfFindings,
  show: Showing,
): Statements[] {
  const attachedFiles = payload.document.files.length - notAttached.length;
  const maker = isKeyKnown ? "the server's operator" : "whoever made the file";
  const groups: [string, ...(string | false | undefined)[]][] = [
    [
      "Checked",
      "The seal covers the whole file. No byte was changed, and nothing was added.",
      `The key that signed the certificate also vouches for this very file${isKeyKnown ? ", and it is one of the server's keys" : ""}.`,
      "The attached text is the one that the certificate names.",
      attachedFiles > 0 && "Each attached file is as the certificate names it.",
    ],
    [
      `Rests on the honesty of ${maker}`,
      "That the visible pages show the attached text. The parties approved that text, and not the pages, so read it.",
      "The approval of each party, unless it signed with a key that you know to be its own.",
    ],
    [
      "Not checked",
      !isKeyKnown &&
        `Who made this file. Its key, ${keyId}, came inside it, so anyone could have made it all. Get the keys from the server yourself.`,
      ...notAttached.map(({ name }) => `The file ${show.name(name)}, which is not attached. Compare its SHA-256.`),
      `Who issued the seal, which calls itself ${show.name(seal.name)}. A PDF reader can check that.`,
      seal.timestamp &&
        `Whether to trust ${show.name(seal.timestamp.by)}, whose timestamp says that the seal existed on ${show.moment(seal.timestamp.at)}.`,
    ],
  ];
  return groups.map(([heading, ...sentences]) => ({
    heading,
    sentences: sentences.filter((each) => typeof each === "string"),
  }));
}
