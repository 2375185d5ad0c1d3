import { keptCertificate, type KeptVersions } from "../copies/read-copy";
import { certificateOf } from "../documents/certificate";
import type { CertificateInput } from "../documents/document.inputs";
import { Refusal } from "../platform/refusal";
import { visitorOf } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import type { Room } from "../room/room-state";
import type { Context } from "../room/trpc";
import { pdfViewOf } from "./pdf-keys";
import type { PdfView } from "./pdf-view";
import { waitForPdf, type MadePdf } from "./wait-for-pdf";

/** Returns the PDF of a version, by default the last agreed one. The caller has checked access to the room. */
export async function pdfOf(
  context: Context,
  room: Pick<Room, "id" | "agreedVersion">,
  version = room.agreedVersion ?? 0,
): Promise<MadePdf> {
  // This refuses a version that is not agreed.
  await certificateOf(context, room, version);
  return waitForPdf(context.services, { roomId: room.id, version });
}

export async function readPdf(context: Context, { version, ...ref }: CertificateInput): Promise<PdfView> {
  const { room, watching } = await openRoom(context.services, visitorOf(context, ref), "read");
  const pdf = await pdfOf(context, room, version);
  // Elsewhere a watcher gets the id replaced, but that would break the PDF's seal.
  if (watching && pdf.holdsRoomId)
    throw new Refusal("pdf_withheld", "This agreement holds the room's own link, which a watch link never reveals.");
  return pdfViewOf(context.services.keyring, pdf);
}

export async function keptPdf(context: Context, held: KeptVersions, input: CertificateInput): Promise<PdfView> {
  const { services } = context;
  const version = input.version ?? Math.max(...held.versions);
  // This refuses a version that the copy does not hold.
  await keptCertificate(context, held, { ...input, version });
  return pdfViewOf(services.keyring, await waitForPdf(services, { roomId: held.roomId, version }));
}
