import { existsSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { z } from "zod";

const folderList = z.string().transform((list, context) => {
  const folders = list.split(new RegExp(`[,${delimiter}]`)).flatMap((folder) => folder.trim() || []);
  const wrong = folders.find((folder) => !existsSync(folder) || !statSync(folder).isDirectory());
  if (wrong) context.addIssue(`must list folders of fonts, and ${JSON.stringify(wrong)} is not a folder`);
  return folders.map((folder) => resolve(folder));
});

export const pdfSettings = z.object({
  PDF_FONTS: folderList.default([]),
  PDF_SEAL_FILE: z.string().optional(),
  PDF_SEAL_PASSWORD: z.string().optional(),
  TIMESTAMP_URL: z
    .url({ protocol: /^https?$/, error: "must be the http or https URL of an RFC 3161 timestamp authority" })
    .optional(),
});

interface PdfConfig {
  fontFolders: string[];
  /** The operator's own certificate for the PDFs' seals. Without it, the server makes one. */
  seal?: { file: string; password?: string };
  timestampUrl?: string;
}

export function pdfConfigOf(given: z.infer<typeof pdfSettings>): PdfConfig {
  const { PDF_SEAL_FILE: file, PDF_SEAL_PASSWORD: password } = given;
  return {
    fontFolders: given.PDF_FONTS,
    seal: file ? { file: resolve(file), password } : undefined,
    timestampUrl: given.TIMESTAMP_URL,
  };
}
