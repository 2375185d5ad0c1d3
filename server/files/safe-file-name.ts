import { extname } from "node:path";
import sanitize from "sanitize-filename";

/** File systems count bytes, where the limit on a name counts characters. */
const NAME_BYTES = 240;
const EXTENSION = /^\.\w{1,10}$/;

/** Makes a name safe to use as a file name on any system. The room still stores the name as it was sent. */
export function safeFileName(name: string): string {
  const extension = EXTENSION.test(extname(name)) ? extname(name) : "";
  const stem = name.slice(0, name.length - extension.length);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(NAME_BYTES));
  return sanitize(stem.slice(0, read) + extension, { replacement: "_" }) || "file";
}

/** A file's path in `export.zip`. It includes the id, because two files may have the same name. */
export const pathInArchive = ({ id, name }: { id: string; name: string }): string =>
  `files/${id}/${safeFileName(name)}`;
