import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { fromBufferPromise } from "yauzl";
import { expect, test } from "vitest";
import { zipArchive } from "./zip-archive";

const DEFLATED = 8;

test("every entry is deflated, because Java's ZipInputStream throws on a streamed one that is not", async () => {
  const contents = { "words.txt": "Words", "noise.bin": randomBytes(100_000), empty: "" };
  const entries = Object.entries(contents).map(([path, content]) => ({ path, parts: Readable.from([content]) }));
  const zip = await fromBufferPromise(await buffer(zipArchive(entries)));
  const methods = [];
  for await (const entry of zip.eachEntry()) methods.push(entry.compressionMethod);
  expect(methods).toEqual([DEFLATED, DEFLATED, DEFLATED]);
});
