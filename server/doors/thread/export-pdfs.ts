import { pdfNameOf } from "../../pdf/pdf.types";
import { toRefusal } from "../../platform/to-refusal";
import type { RoomView } from "../../room/room.types";
import type { ZipEntry } from "../files/zip-archive";
import type { Input } from "../route";

/** Gives the PDF of each agreed version. A PDF that cannot be had now does not stop the export, which says so in a note. */
export async function pdfEntries(
  { call, caller }: Input,
  { roomId, agreedVersion = 0 }: RoomView,
): Promise<ZipEntry[]> {
  const versions = agreedVersion ? (await caller.documents.versions({ roomId })).slice(0, agreedVersion) : [];
  async function* contentOf(key: string): AsyncGenerator<Buffer> {
    const { read, size } = await caller.pdf.open({ key });
    yield* read(0, size);
  }
  async function entryOf(version: number): Promise<{ entry?: ZipEntry; notes: string[] }> {
    const path = version === agreedVersion ? "agreement.pdf" : pdfNameOf(version);
    try {
      const { key, warnings } = await caller.pdf.get({ roomId, version });
      return { entry: { path, parts: contentOf(key) }, notes: warnings.map((warning) => `${path}: ${warning}\n`) };
    } catch (error) {
      const { message, hint } = toRefusal(error, call.env.services.log);
      return { notes: [`${path} is missing. ${message} ${hint}\n`] };
    }
  }
  const agreed = versions.filter((each) => each.agreed).toReversed();
  const found = await Promise.all(agreed.map(({ version }) => entryOf(version)));
  const notes = found.flatMap((each) => each.notes);
  return [
    ...found.flatMap(({ entry }) => entry ?? []),
    ...(notes.length > 0 ? [{ path: "about-the-pdfs.txt", parts: notes }] : []),
  ];
}
