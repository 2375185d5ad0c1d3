import { expect, it } from "vitest";
import { paragraph, run, wordFile, wordParts, zipOf } from "../../testing/word-files";
import { MAX_CHARACTERS, MAX_DEPTH, MAX_ELEMENTS, MAX_UNPACKED_BYTES, MAX_XML_BYTES, MAX_ZIP_ENTRIES } from "./limits";
import { readWord } from "./read-word";

const MAIN = "word/document.xml";
const PARTS = wordParts(paragraph("Café"));
const withMain = (change) => zipOf({ ...PARTS, [MAIN]: change(PARTS[MAIN]) });
const compoundFile = (stream) =>
  Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from(stream, "utf16le")]);

/** Where the flags, the checksum and the unpacked size stand in an entry of a zip's directory. */
const [FLAGS, CHECKSUM, SIZE, NAME] = [8, 16, 24, 46];
async function stating(file, place, value) {
  const bytes = await file;
  bytes.writeUInt32LE(value, bytes.lastIndexOf(MAIN) - NAME + place);
  return bytes;
}

it.each([
  ["a byte order mark", () => withMain((xml) => `\uFEFF${xml}`)],
  ["UTF-16", () => withMain((xml) => Buffer.from(`\uFEFF${xml.replace("UTF-8", "UTF-16")}`, "utf16le"))],
  ["another prefix", () => withMain((xml) => xml.replaceAll("w:", "ns0:").replace("xmlns:w=", "xmlns:ns0="))],
  ["lines between its elements", () => withMain((xml) => xml.replaceAll("><", ">\r\n  <"))],
  [
    "the namespace of Strict Open XML",
    () =>
      withMain((xml) => xml.replace(/schemas.openxmlformats.org\/(wordprocessingml)\/2006/, "purl.oclc.org/ooxml/$1")),
  ],
  [
    "another name for its main part",
    () =>
      zipOf({
        "_rels/.rels": PARTS["_rels/.rels"].replace(MAIN, "/word/Document2.xml"),
        "word/document2.xml": PARTS[MAIN],
      }),
  ],
])("reads a file with %s", async (_, file) => {
  expect((await readWord(await file())).markdown).toBe("Café\n");
});

const nested = (depth) =>
  `${"<w:tbl><w:tr><w:tc>".repeat(depth)}${paragraph("x")}${"</w:tc></w:tr></w:tbl>".repeat(depth)}`;
const manyFiles = () =>
  Object.fromEntries(Array.from({ length: MAX_ZIP_ENTRIES + 1 }, (_, index) => [`f${index}`, ""]));

it.each([
  ["a file with a password", () => compoundFile("EncryptedPackage"), "file_encrypted", "encrypted"],
  ["a zip with a password", () => stating(zipOf(PARTS), FLAGS, 0x80001), "file_encrypted", "encrypted"],
  ["an old .doc", () => compoundFile("WordDocument"), "unsupported_format", ".doc"],
  ["rich text", () => Buffer.from("{\\rtf1 Pay}"), "unsupported_format", "Rich Text"],
  ["an .odt", () => zipOf({ "content.xml": "<a/>" }), "unsupported_format", ".odt"],
  ["a workbook", () => zipOf({ "xl/workbook.xml": "<a/>" }), "unsupported_format", "Excel"],
  ["a zip of contracts", () => zipOf({ "lease.docx": "" }), "unsupported_format", "zip archive"],
  ["nothing", () => Buffer.alloc(0), "file_damaged", "broken"],
  ["half a zip", async () => (await zipOf(PARTS)).subarray(0, 900), "file_damaged", "incomplete"],
  ["a wrong checksum", () => stating(zipOf(PARTS), CHECKSUM, 1), "file_damaged", "checksum"],
  ["half a text", () => withMain((xml) => xml.slice(0, -30)), "file_damaged", "cut off"],
  ["a wrong encoding", () => withMain((xml) => Buffer.from(xml, "latin1")), "file_damaged", "encoding"],
  ["two texts", () => zipOf({ ...PARTS, "word/Document.xml": PARTS[MAIN] }), "file_damaged", "same name"],
  [
    "entities",
    () => withMain((xml) => xml.replace("?>", '?><!DOCTYPE a [<!ENTITY b "c">]>')),
    "file_damaged",
    "entities",
  ],
  ["a huge stated size", () => stating(zipOf(PARTS), SIZE, MAX_UNPACKED_BYTES + 1), "file_too_complex", "100 MB"],
  [
    "a huge size that is stated as small",
    () => stating(wordFile(" ".repeat(MAX_XML_BYTES)), SIZE, 1000),
    "file_too_complex",
    "20 MB",
  ],
  ["too many files", () => zipOf(manyFiles(), { compress: false }), "file_too_complex", `${MAX_ZIP_ENTRIES} files`],
  ["too many elements", () => wordFile("<w:p/>".repeat(MAX_ELEMENTS)), "file_too_complex", "elements"],
  ["too much text", () => wordFile(paragraph("x".repeat(MAX_CHARACTERS + 1))), "file_too_complex", "characters"],
  ["deep tables", () => wordFile(nested(10_000)), "file_too_complex", "deep"],
  [
    "deep fields",
    () => wordFile(paragraph(run('<w:fldChar w:fldCharType="begin"/>'.repeat(MAX_DEPTH + 1)))),
    "file_too_complex",
    "deep",
  ],
])("refuses %s, and says why", async (_, file, reason, cause) => {
  await expect(readWord(await file())).rejects.toMatchObject({ reason, message: expect.stringContaining(cause) });
});

it("reads tables that nest as deep as is allowed", async () => {
  expect((await readWord(await wordFile(nested(30)))).markdown).toBe("x\n");
});

it("reads a file whose styles are based on each other", async () => {
  const styles = '<w:style w:styleId="A"><w:basedOn w:val="A"/></w:style>';
  expect((await readWord(await wordFile(paragraph("x", '<w:pStyle w:val="A"/>'), { styles }))).markdown).toBe("x\n");
});
