// The pages and the command line import this too, so it imports nothing from Node or the rest of the server.

const MIB = 2 ** 20;

export const PDF_LIMITS = {
  /** The most that a version's files may add to its PDF. Any beyond that are named in it, and not attached. */
  attachedBytes: 100 * MIB,
  /** No quota refuses a PDF, so this keeps many amendments with large files from filling the disk. */
  attachedBytesPerRoom: 400 * MIB,
  /** No PDF that Parlour makes is larger. */
  bytes: 128 * MIB,
  /** Mail adds a third to a file, and many mail servers stop at 10 MB. */
  mailedBytes: 7 * 1000 * 1000,
} as const;

export const PDF_TYPE = "application/pdf";

/** The attachments that every PDF has. A version's own files begin with a number, so they cannot take these names. */
export const ATTACHED = { certificate: "certificate.jws", text: "document.md" } as const;

/** The header of a PDF's download that holds its warnings, as a JSON list. */
export const WARNINGS_HEADER = "x-parlour-warnings";

export const pdfNameOf = (version: number): string => `agreement-v${version}.pdf`;

export const pdfPathOf = (key: string): string => `/api/v1/pdfs/${key}`;
