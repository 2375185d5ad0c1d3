import { z } from "zod";

export const pdfView = z.strictObject({
  version: z.int(),
  name: z.string(),
  size: z.int(),
  sha256: z.string(),
  warnings: z.array(z.string()),
  /** For an hour, this opens the PDF and nothing else, with no other credential. */
  key: z.string(),
});
export type PdfView = z.infer<typeof pdfView>;
