import { PassThrough, Readable } from "node:stream";

export interface ZipEntry {
  path: string;
  /** Not read until the entry's turn comes. */
  parts: AsyncIterable<string | Buffer> | string[];
}

/** If an entry fails, the archive ends before its directory, so that no reader mistakes it for complete. */
export async function* zipArchive(entries: ZipEntry[]): AsyncGenerator<Buffer> {
  const { ZipFile } = await import("yazl");
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  const fail = (error: Error): void => void output.destroy(error);
  zip.on("error", fail);
  for (const { path, parts } of entries) {
    // A streamed entry's size comes after its bytes. Java's ZipInputStream can find that end only in a deflated one.
    zip.addReadStreamLazy(path, { compressionLevel: 1 }, (give) =>
      give(null, Readable.from(parts, { objectMode: false }).on("error", fail)),
    );
  }
  zip.end();
  yield* output;
}
