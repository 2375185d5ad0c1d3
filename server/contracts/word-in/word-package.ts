import { posix } from "node:path";
import { crc32 } from "node:zlib";
import { fromBufferPromise, type Entry, type ZipFile } from "yauzl";
import { formatBytes } from "../../platform/byte-sizes";
import { isRefusal, Refusal } from "../../platform/refusal";
import { damaged, MAX_UNPACKED_BYTES, MAX_XML_BYTES, MAX_ZIP_ENTRIES, tooComplex } from "./limits";
import { parseXml, type XmlElement } from "./xml";

interface Relationship {
  /** The last word of its type, such as `styles`. */
  type: string;
  /** A part's name, or the address of something outside the file. */
  target: string;
}

export interface Part {
  root: XmlElement;
  relationships: Map<string, Relationship>;
}

/** Both an old .doc and an encrypted .docx begin with this. */
const COMPOUND_FILE = "d0cf11e0";
const SAVE_AS_DOCX = "Open it in Word or LibreOffice, save it as a Word document (.docx), and send that.";

const notWord = (what: string, hint?: string): Refusal =>
  new Refusal("unsupported_format", `This file is ${what}, not a Word document (.docx).`, {}, hint);
const encrypted = (): Refusal => new Refusal("file_encrypted", "This file is encrypted, so its words cannot be read.");
const unpacksPast = (limit: number, what: string): Refusal =>
  tooComplex(`unpacks to more than ${formatBytes(limit)}${what}`);

function refuseOtherFormats(bytes: Buffer): void {
  if (bytes.toString("latin1", 0, 5) === "{\\rtf") throw notWord("in Rich Text Format", SAVE_AS_DOCX);
  if (bytes.toString("hex", 0, 4) !== COMPOUND_FILE) return;
  if (bytes.includes("EncryptedPackage", 0, "utf16le")) throw encrypted();
  throw notWord("in an old Office format such as .doc", SAVE_AS_DOCX);
}

async function refusingDamage<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw isRefusal(error) ? error : damaged("its zip archive is broken or incomplete");
  }
}

/** The parts of a .docx, which is a zip of XML files that name each other through relationships. */
export class WordPackage {
  private readonly tally = { bytes: 0, elements: 0 };

  private constructor(
    private readonly zip: ZipFile,
    /** By name in lower case, because names that differ only in case are one part. */
    private readonly entries: Map<string, Entry>,
  ) {}

  static open(data: Uint8Array): Promise<WordPackage> {
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
    return refusingDamage(async () => {
      refuseOtherFormats(bytes);
      // The sizes that a zip states may be false, so `unpack` counts for itself.
      const zip = await fromBufferPromise(bytes, { validateEntrySizes: false });
      if (zip.entryCount > MAX_ZIP_ENTRIES) throw tooComplex(`holds more than ${MAX_ZIP_ENTRIES} files`);
      const entries = new Map<string, Entry>();
      let statedBytes = 0;
      for await (const entry of zip.eachEntry()) {
        const name = entry.fileName.toLowerCase();
        if (entry.isEncrypted()) throw encrypted();
        // Word and Parlour might each read a different one of the two.
        if (entries.has(name) && !name.endsWith("/")) throw damaged("it holds two parts of the same name");
        entries.set(name, entry);
        statedBytes += entry.uncompressedSize;
      }
      if (statedBytes > MAX_UNPACKED_BYTES) throw unpacksPast(MAX_UNPACKED_BYTES, "");
      return new WordPackage(zip, entries);
    });
  }

  private async unpack(entry: Entry): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      this.tally.bytes += chunk.length;
      if (this.tally.bytes > MAX_XML_BYTES) throw unpacksPast(MAX_XML_BYTES, " of text and formatting");
      chunks.push(chunk);
    }
    const bytes = Buffer.concat(chunks);
    if (crc32(bytes) !== entry.crc32) throw damaged("one of its parts fails its checksum");
    return bytes;
  }

  private async readXml(name: string): Promise<XmlElement | undefined> {
    const entry = this.entries.get(name.toLowerCase());
    return entry && parseXml(await refusingDamage(() => this.unpack(entry)), this.tally);
  }

  /** With no name, these are the relationships of the whole file. */
  async relationshipsOf(name = ""): Promise<Map<string, Relationship>> {
    const folder = posix.dirname(name);
    const list = await this.readXml(posix.join(folder, "_rels", `${posix.basename(name)}.rels`));
    const entries = (list?.children ?? []).map(({ attributes }): [string, Relationship] => {
      const { Id = "", Type = "", Target = "", TargetMode } = attributes;
      const target = TargetMode === "External" ? Target : posix.resolve("/", folder, Target).slice(1);
      return [Id, { type: posix.basename(Type), target }];
    });
    return new Map(entries);
  }

  async readPart(name: string): Promise<Part | undefined> {
    const root = await this.readXml(name);
    return root && { root, relationships: await this.relationshipsOf(name) };
  }

  /** Reads the first related part of this type, if there is one. */
  async readRelated(relationships: Map<string, Relationship>, type: string): Promise<Part | undefined> {
    const related = [...relationships.values()].find((each) => each.type === type);
    return related && this.readPart(related.target);
  }

  /** The refusal for a zip that has no Word document in it. */
  refusalOfOtherZip(): Refusal {
    const has = (pattern: RegExp): boolean => [...this.entries.keys()].some((name) => pattern.test(name));
    if (has(/^content\.xml$/)) return notWord("an OpenDocument file such as .odt", SAVE_AS_DOCX);
    if (has(/\.iwa$|(?:^|\/)index\.(?:zip|xml)$/))
      return notWord("from Pages, Numbers or Keynote", "In Pages, choose File, Export To, Word, and send that file.");
    if (has(/^xl\//)) return notWord("an Excel workbook");
    if (has(/^ppt\//)) return notWord("a PowerPoint presentation");
    if (has(/^word\//)) return damaged("the part that holds its text is missing");
    return notWord("a zip archive", "Unpack it, and send the contract by itself.");
  }
}
