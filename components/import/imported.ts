import type { FilePreview } from "@/server/contracts/import/import.types";

/** A file that was converted and is not saved yet. */
export interface Imported extends FilePreview {
  file: File;
  keepOriginal: boolean;
}

/** Formats that cannot be read are among them, so that the server can say what to do with such a file. */
export const CONTRACT_ENDINGS = [".docx", ".pdf", ".txt", ".md", ".markdown", ".doc", ".rtf", ".odt"];

export const looksLikeContract = ({ name }: File): boolean =>
  CONTRACT_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending));
