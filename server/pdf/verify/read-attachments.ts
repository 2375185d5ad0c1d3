import { PDF, PdfDict, PdfRef, PdfStream, PdfString } from "@libpdf/core";
import { NotVerified, type Bytes } from "./seal-contents";

/** Reads one attachment, or refuses it once it unpacks to more than `mostBytes`. */
export type Attached = (mostBytes: number) => Promise<Bytes>;

const unreadable = (): NotVerified => new NotVerified("The PDF's attachments are not as Parlour writes them.");

/** The PDF library would unpack without a limit, and a small file can unpack to gigabytes. */
async function unpack(stream: PdfStream, mostBytes: number): Promise<Bytes> {
  const packed = new Blob([new Uint8Array(stream.data)]).stream();
  const isPacked = stream.has("Filter");
  if (isPacked && stream.getName("Filter")?.value !== "FlateDecode") throw unreadable();
  let size = 0;
  const limit = new TransformStream<Bytes, Bytes>({
    transform(part, output) {
      size += part.length;
      if (size > mostBytes) throw unreadable();
      output.enqueue(part);
    },
  });
  const parts = isPacked ? packed.pipeThrough(new DecompressionStream("deflate")) : packed;
  return new Uint8Array(await new Response(parts.pipeThrough(limit)).arrayBuffer());
}

/** Lists the files that a PDF reader shows as attached, by name. */
export async function readAttachments(bytes: Bytes): Promise<Map<string, Attached>> {
  const pdf = await PDF.load(bytes, { lenient: false });
  const resolve = (ref: PdfRef): ReturnType<PDF["getObject"]> => pdf.getObject(ref);
  const tree = pdf.getCatalog().getDict("Names", resolve)?.getDict("EmbeddedFiles", resolve);
  const entries = [...(tree?.getArray("Names", resolve) ?? [])];
  const attached = new Map<string, Attached>();
  for (let index = 0; index < entries.length; index += 2) {
    const [name, entry] = entries.slice(index, index + 2);
    const file = entry instanceof PdfRef ? resolve(entry) : entry;
    const stream = file instanceof PdfDict && file.getDict("EF", resolve)?.get("F", resolve);
    if (!(name instanceof PdfString && stream instanceof PdfStream) || attached.has(name.asString()))
      throw unreadable();
    attached.set(name.asString(), (mostBytes) => unpack(stream, mostBytes));
  }
  return attached;
}
