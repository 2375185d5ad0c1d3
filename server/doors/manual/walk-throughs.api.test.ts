import { readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { run } from "../../testing/command-line";
import { startServer } from "../../testing/server";

/** The `bash` blocks of a page run as written. Its `sh` blocks are only patterns. */
async function commandsOf(page) {
  const blocks = (await readFile(`docs/${page}.md`, "utf8")).matchAll(/^```bash\n([^]*?)^```$/gm);
  return Array.from(blocks, ([, commands]) => commands);
}

test("the manual's walk-throughs, and the examples that go on from them, run as written", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const folder = server.env.DATA_DIR;
  await writeFile(join(folder, "spec.md"), "# The spec\n");
  const [definitions, agent, owner, ...rest] = await commandsOf("start");
  const examples = await Promise.all(["rooms", "agreements", "coordination"].map(commandsOf));
  const script = [`cd "${folder}"\n`, definitions, agent, owner, ...examples.flat(), ...rest]
    .join("")
    .replaceAll("http://127.0.0.1:3000", server.url)
    // `npm run` could rebuild the server under the other tests.
    .replaceAll("npm run -s parlour --", `"${process.execPath}" "${resolve("dist/parlour.mjs")}"`);
  const { code, stdout, stderr } = await run("bash", ["--norc", "-ec", script], {
    env: { ...server.env, TMPDIR: folder },
  });

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).not.toContain('"error"');
  const expected = [
    '"timedOut":true',
    "Please allow time for a backup.",
    '"name":"spec.md"',
    "+Payment is due in 14 days.",
    '"accepted_record_id"',
    '"members_only":true',
    '"jws"',
    '"admin"',
    '"rows"',
  ];
  expect(expected.filter((words) => !stdout.includes(words))).toEqual([]);
});
