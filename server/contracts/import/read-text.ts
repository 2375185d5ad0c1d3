import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { imageTypeOf, SIGNATURE_BYTES } from "../../files/file-types";
import { Refusal } from "../../platform/refusal";
import type { ReadText } from "./import.types";

/** What the decoder could not read, and control codes that no text has. Tabs, line ends and page breaks are text. */
const UNREADABLE = /\uFFFD|(?![\t\n\v\f\r\u0085])\p{Cc}/u;
const WEB_PAGE = /^\s*(?:<\?xml|<!doctype html|<html[\s>]|MIME-Version:)/i;

const unsupported = (message: string, hint: string): Refusal => new Refusal("unsupported_format", message, {}, hint);

/** Reads a text or Markdown file, in UTF-8 or in what its byte order mark names. Each line then ends in a line feed. */
export function readText(bytes: Uint8Array): ReadText {
  if (imageTypeOf(Buffer.from(bytes.subarray(0, SIGNATURE_BYTES)).toString("hex"))) {
    const hint = "Ask for the contract as a Word document, or run text recognition (OCR) on the picture first.";
    throw unsupported("This file is a picture, which has no text to read.", hint);
  }
  const text = legacyHookDecode(bytes);
  if (UNREADABLE.test(text)) {
    const message = "This file is not a Word document or a PDF, and it is not UTF-8 or UTF-16 text.";
    throw unsupported(message, "Save the contract as a Word document (.docx), or as text in UTF-8.");
  }
  if (WEB_PAGE.test(text)) {
    const hint = "Open it in Word or LibreOffice, save it as a Word document (.docx), and send that.";
    throw unsupported("This file is a web page or XML, not a Word document, a PDF or plain text.", hint);
  }
  return { markdown: text.replace(/\r\n?|[\v\f\u0085]/g, "\n"), warnings: [] };
}
