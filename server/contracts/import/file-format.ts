// Tells a file's format by its first bytes, because its name and its Content-Type are often wrong or missing.

/** A zip, an old or encrypted Office file, or Rich Text. The reader of Word files says which of them it cannot take. */
const OFFICE = /^(?:504b0304|504b0506|d0cf11e0|7b5c727466)/;
/** A download often puts a few bytes before a PDF's header, and readers allow that. */
const PDF = /(?:^|[\r\n]|^\xEF\xBB\xBF)%PDF-\d/;
const HEAD_BYTES = 1024;

export function formatOf(bytes: Uint8Array): "docx" | "pdf" | "txt" {
  const head = Buffer.from(bytes.subarray(0, HEAD_BYTES));
  if (OFFICE.test(head.toString("hex", 0, 5))) return "docx";
  return PDF.test(head.toString("latin1")) ? "pdf" : "txt";
}
