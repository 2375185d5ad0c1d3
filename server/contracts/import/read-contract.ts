// This code runs in a background process.
import { DOCUMENT_LIMITS } from "../../documents/limits";
import { Refusal } from "../../platform/refusal";
import { countCodePoints } from "../../platform/validation";
import { readWord } from "../word-in/read-word";
import { formatOf } from "./file-format";
import type { ReadContract } from "./import.types";
import { readText } from "./read-text";

async function readAnyFormat(bytes: Uint8Array): Promise<ReadContract> {
  const format = formatOf(bytes);
  if (format === "docx") return readWord(bytes);
  if (format === "pdf") return (await import("./pdf/read-pdf")).readPdf(bytes);
  return readText(bytes);
}

/** Turns a Word file, a PDF or a text file into a text that a version can hold. */
export async function readContract(bytes: Uint8Array): Promise<ReadContract> {
  const read = await readAnyFormat(bytes);
  if (!/\S/.test(read.markdown)) {
    const hint = "Send a file that holds the contract as text. A scan first needs text recognition (OCR).";
    throw new Refusal("no_text_in_file", ["This file has no words.", ...read.warnings].join(" "), {}, hint);
  }
  const characters = countCodePoints(read.markdown);
  if (characters <= DOCUMENT_LIMITS.characters) return read;
  const message = `This file has ${characters} characters, and a document may have ${DOCUMENT_LIMITS.characters}.`;
  throw new Refusal("file_too_complex", message);
}
