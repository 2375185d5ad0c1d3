import { buffer } from "node:stream/consumers";
import { KEPT_DAYS } from "../../room/limits";
import type { CertificatePayload } from "../../documents/document.types";
import { readChunks } from "../../files/chunks";
import type { Mail } from "../../platform/mail";
import { quoted } from "../../platform/names";
import type { Uses } from "../../room/services";
import { pdfKeyFor } from "../pdf-keys";
import { PDF_TYPE, pdfPathOf } from "../pdf.types";
import type { MadePdf } from "../wait-for-pdf";

const LINK_MS = KEPT_DAYS * 86_400_000;

interface Letter {
  origin: string;
  certificate: CertificatePayload;
  pdf: MadePdf;
  asLink: boolean;
}

/** The mail is made to be forwarded, so nothing in it opens the room or a seat. It has none of the owner's words. */
export async function pdfLetter(
  { db, keyring }: Uses<"db" | "keyring">,
  { origin, certificate: { parties, test }, pdf: { version, warnings, file }, asLink }: Letter,
): Promise<Pick<Mail, "subject" | "text" | "attachments">> {
  const names = new Intl.ListFormat("en").format(parties.map(({ name }) => quoted(name)));
  const paragraphs = [
    ...(test ? ["This comes from a test, and stands for no real agreement."] : []),
    `${names} approved version ${version} of their document.`,
    asLink
      ? `Its PDF is too large to mail. This link gives it to anyone who has the link, for up to ${KEPT_DAYS} days:\n${origin + pdfPathOf(pdfKeyFor(keyring, file, LINK_MS))}`
      : "Its PDF is attached.",
    ...warnings,
    `Keep the file as it is, because printing it or saving it anew breaks its seal. Anyone can check it here:\n${origin}/verify`,
    "You get this mail because you confirmed this address for your seat.",
  ];
  const content = asLink ? null : await buffer(readChunks(db, file.id, 0, file.size));
  return {
    subject: `Parlour: your ${test ? "test " : ""}agreement, version ${version}`,
    text: `${paragraphs.join("\n\n")}\n`,
    attachments: content ? [{ filename: file.name, contentType: PDF_TYPE, content }] : [],
  };
}
