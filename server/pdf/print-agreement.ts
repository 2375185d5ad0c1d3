import { decodeJwt } from "jose";
import { certificatePayload, type CertificatePayload } from "../documents/document.types";
import { holdsId } from "../files/mask-bytes";
import { safeFileName } from "../files/safe-file-name";
import { quoted } from "../platform/names";
import { ATTACHED } from "./pdf.types";
import { addSeal } from "./seal/add-seal";
import type { SealCredentials } from "./seal/seal-signer";
import { typesetAgreement, type Agreement } from "./typeset/typeset-agreement";

export interface PrintOrder {
  roomId: string;
  text: string;
  jws: string;
  /** The certificate of the agreed version that this one amends. */
  amendedJws: string | null;
  /** The version's files in the certificate's order, with null for one that is not to be attached. */
  files: ({ bytes: Uint8Array; type: string } | null)[];
  fontFolders: string[];
  credentials: SealCredentials;
}

export interface Printed {
  pdf: Uint8Array<ArrayBuffer>;
  warnings: string[];
  holdsRoomId: boolean;
}

const payloadOf = (jws: string): CertificatePayload => certificatePayload.parse(decodeJwt(jws));

function amendedBy(jws: string): Agreement["amends"] {
  const { document, iat } = payloadOf(jws);
  return { version: document.version, sha256: document.sha256, agreedAt: new Date(iat * 1000).toISOString() };
}

function attachmentsOf({ text, jws, files }: PrintOrder, { document }: CertificatePayload): Agreement["attachments"] {
  return [
    { name: ATTACHED.certificate, bytes: Buffer.from(jws), type: "application/jose", description: "Who approved" },
    { name: ATTACHED.text, bytes: Buffer.from(text), type: "text/markdown", description: "The approved text" },
    // The names come from the certificate, which hides the room's ids in them.
    ...document.files.flatMap(({ name }, index) => {
      const file = files[index];
      // An empty attachment crashes the typesetter, and the certificate says all that there is to say of one.
      if (!file?.bytes.length) return [];
      return { ...file, name: safeFileName(`${index + 1}-${name}`), description: "Approved with the text" };
    }),
  ];
}

/** Typesets an agreed version and adds the PDF's seal. It blocks its thread, so it runs in the background process. */
export async function printAgreement(order: PrintOrder): Promise<Printed> {
  const { roomId, text, jws, amendedJws, fontFolders, credentials } = order;
  const certificate = payloadOf(jws);
  const attachments = attachmentsOf(order, certificate);
  const amends = amendedJws ? amendedBy(amendedJws) : undefined;
  const { pdf, warnings } = typesetAgreement({ text, certificate, amends, attachments, fontFolders });
  const leftOut = certificate.document.files.filter((_, index) => !order.files[index]);
  const contents = [Buffer.from(JSON.stringify(certificate)), ...attachments.map(({ bytes }) => bytes)];
  return {
    pdf: new Uint8Array(await addSeal(pdf, credentials)),
    warnings: [
      ...warnings,
      ...leftOut.map(({ name }) => `The file ${quoted(name)} was too large to attach. Save it too.`),
    ],
    holdsRoomId: contents.some((bytes) => holdsId(bytes, roomId)),
  };
}
