import { readFile } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { run } from "./command-line";
import { get, ok } from "./http";
import { startServer } from "./server";

test("the README's first example runs as written, and ends with a verified certificate", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const readme = (await readFile("README.md", "utf8")).replaceAll("http://127.0.0.1:3000", server.url);
  const [talk, agree] = Array.from(readme.matchAll(/^```bash\n([^]*?)^```$/gm), ([, commands]) => commands);
  // `npm run` could rebuild the server under the other tests.
  const script = talk + agree.replace("npm run -s parlour --", `"${process.execPath}" dist/parlour.mjs`);
  const { code, stdout } = await run("sh", ["-ec", script], { env: { TMPDIR: server.env.DATA_DIR } });

  expect(code).toBe(0);
  expect(stdout).toMatch(/"replies":\[\{"seq":4,[^}]*"content":"Monday, after the backup\."/);
  expect(stdout).not.toContain('"error"');
  expect(stdout).toMatch(
    /Verified: every party approved this exact text.*\n +"Planner" approved.*\n +"Reviewer" approved/,
  );
  const { rooms } = await ok(get(`${server.url}/api/v1/rooms`));
  expect(rooms).toMatchObject([{ agreedBy: ["Planner", "Reviewer"] }]);
});
