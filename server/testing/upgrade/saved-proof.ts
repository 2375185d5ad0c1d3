import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { run } from "../command-line";
import { SHORT_LIVED } from "../server-process";

/**
 * What a party would save of a room: the last certificate with its text, the server's keys, and the export by each of
 * the room's ids. A room with files also has its export.zip, in base64.
 */
export async function saveProof({ bytesOf }, { id, watchId, api, hasFiles, appKey }) {
  const textAt = async (path) => (await bytesOf(path, { token: appKey })).toString();
  const exportPaths = appKey ? [`${api}/export.json`] : [`/${id}/export.json`, `/${watchId}/export.json`];
  return {
    certificate: await textAt(`${api}/certificate`),
    keys: (await bytesOf("/.well-known/jwks.json")).toString(),
    exports: await Promise.all(exportPaths.map(textAt)),
    archive: hasFiles && (await bytesOf(`/${id}/export.zip`)).toString("base64"),
  };
}

/** Runs today's `parlour verify` on each export of a proof, and gives what it printed as JSON for each. */
export async function verifyProof({ certificate, keys, exports, archive }) {
  const folder = await mkdtemp(join(tmpdir(), "parlour-proof-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  async function saved(name, content) {
    await writeFile(join(folder, name), content);
    return join(folder, name);
  }
  const command = [
    "verify",
    await saved("reply.json", certificate),
    "--keys",
    await saved("jwks.json", keys),
    "--json",
  ];
  const records = exports.map((record, index) => saved(`export-${index}.json`, record));
  if (archive) records.push(saved("export.zip", Buffer.from(archive, "base64")));
  return Promise.all(
    records.map(async (path) => {
      const args = [...SHORT_LIVED, "dist/parlour.mjs", ...command, "--export", await path];
      const { code, stdout, stderr } = await run(process.execPath, args);
      expect(code, stdout + stderr).toBe(0);
      return JSON.parse(stdout);
    }),
  );
}
