import { extname } from "node:path";
import sanitize from "sanitize-filename";

/** File systems count bytes, where the limit on a name counts characters. */
const NAME_BYTES = 240;
const EXTENSION = /^\.\w{1,10}$/;

/** A name that is one plain file on any system. The room keeps the name as it was sent. */
export function safeFileName(name: string): string {
  const extension = EXTENSION.test(extname(name)) ? extname(name) : "";
  const stem = name.slice(0, name.length - extension.length);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(NAME_BYTES));
  return sanitize(stem.slice(0, read) + extension, { replacement: "_" }) || "file";
}

/** Where `export.zip` has a file. Two files may have one name. */
export const pathInArchive = ({ id, name }: { id: string; name: string }): string =>
  `files/${id}/${safeFileName(name)}`;
