import { convertedFile } from "../../contracts/import/import.types";
import { DOCUMENT_LIMITS } from "../../documents/limits";
import { BODY_BYTES, type BodyFormat } from "../read-body";
import { NO_QUERY } from "../read-query";

// What the doors share for a room that is made with a `document`.

/** A request that has a `document` may be larger by as much as one that writes a version. */
export function roomForDocument(usualBytes = BODY_BYTES): BodyFormat {
  const maxBytes = usualBytes + DOCUMENT_LIMITS.bodyBytes;
  return { maxBytes, maxBytesOf: ({ document }) => (document ? maxBytes : usualBytes) };
}

export const CONVERT_DOCS = {
  summary: "Turn a file into a document's text",
  description:
    "The body is a Word file (.docx), a PDF or a text file of up to 10 MiB. Nothing is stored. Give the `text` as a new room's `document`.",
  takesContract: true,
  query: NO_QUERY,
  replies: { 200: convertedFile },
};
