import type { Reasons } from "./reasons";

export const CONVERSION_REASONS = {
  unsupported_format: [415, "Save the contract as a Word document (.docx), and send that."],
  file_encrypted: [422, "Open the file, remove its password, and send it again."],
  file_damaged: [422, "Open the file in the program that made it, save a new copy, and send that."],
  file_too_complex: [413, "Save a copy that has only the contract's text, and attach the rest as files."],
  no_text_in_file: [422, "Ask for the contract as a Word document, or run text recognition (OCR) on the file first."],
  too_demanding: [422, "Try again with a smaller or simpler file."],
  server_busy: [503, "Nothing was changed. Wait a few seconds, and send the same request again."],
} as const satisfies Reasons;
