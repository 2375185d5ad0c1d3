import { cp, mkdtemp, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { get, ok } from "../../testing/http";
import { linkRoom } from "../../testing/rooms";
import { startServer } from "../../testing/server";

test("posts go on while Next cannot start, and the next page tries again", async () => {
  const root = await mkdtemp(join(tmpdir(), "parlour-"));
  onTestFinished(() => rm(root, { recursive: true }));
  const link = (name) => symlink(resolve(name), join(root, name), "junction");
  for (const name of ["dist", "package.json", "next.config.mjs"]) await cp(name, join(root, name), { recursive: true });
  for (const name of ["node_modules", "prisma", "server", ".next"]) await link(name);
  const server = await startServer({ root });
  onTestFinished(server.stop);
  const room = await linkRoom(server);
  const page = () => get(room.url, { headers: { accept: "text/html" } });
  await rm(join(root, ".next"));
  await server.restart();

  expect((await page()).status).toBe(500);
  await ok(room.say("Opener", "Still here"));
  await link(".next");
  await expect.poll(async () => (await page()).text).toContain("Still here");
});
