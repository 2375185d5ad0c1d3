import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { freeBytesIn, MIB } from "../platform/storage/free-disk";
import { createEmbeddedStorage } from "../testing/database";
import { upload } from "../testing/files";
import { del, ok, outcome, times } from "../testing/http";
import { linkRoom } from "../testing/rooms";
import { onPostgres, startServer } from "../testing/server";
import { admin } from "../testing/upgrade/client";

// A real disk of 320 MiB, which takes the right to mount one.

const folder = mkdtempSync(join(tmpdir(), "parlour-test-"));
const disk = mkdtempSync(join(folder, "disk-"));
const isMounted = !onPostgres && spawnSync("mount", ["-t", "tmpfs", "-o", "size=320m", "tmpfs", disk]).status === 0;
afterAll(() => {
  if (isMounted) execFileSync("umount", ["--lazy", disk]);
  rmSync(folder, { recursive: true });
});

const CHUNKS_OF_A_FULL_ROOM = 400;

function fillDisk() {
  expect(() => writeFileSync(join(disk, "other"), Buffer.alloc(200 * MIB), { flag: "a" })).toThrow("ENOSPC");
}

test.runIf(isMounted)(
  "by default a guest cannot fill the disk, and when something else does, starting, backing up and deleting work",
  { timeout: 180_000 },
  async () => {
    const storage = await createEmbeddedStorage();
    execFileSync("cp", ["-r", join(storage.env.DATA_DIR, "pglite"), disk]);
    await storage.remove();
    const server = await startServer({ storage: { ...storage, env: { DATA_DIR: disk } } });
    onTestFinished(() => server.stop());
    await expect.poll(() => statSync(join(disk, "reserve")).size).toBe(64 * MIB);
    const [bystander, room, second] = await times(3, () => linkRoom(server));
    const bytes = randomBytes(5 * MIB);
    async function uploadUntilRefused(to) {
      for (;;) {
        const { body } = await upload(to.api, "junk", bytes);
        const { error } = body.error ? body : (await to.say("Opener", "More", { files: [body.id] })).body;
        if (error) return error.message;
      }
    }
    expect(await uploadUntilRefused(room)).toContain("A room's files may have 100 MiB");
    expect(await uploadUntilRefused(second)).toContain("nearly full");
    expect(freeBytesIn(disk)).toBeGreaterThan(40 * MIB);

    fillDisk();
    const backUp = async (name) => (await admin(".", server.env, "backup", join(folder, name))).rows;
    expect(await backUp("running.gz")).toBeGreaterThan(CHUNKS_OF_A_FULL_ROOM);
    await server.halt("SIGKILL");
    fillDisk();
    await server.restart();
    expect(await outcome(bystander.say("Opener", "No room for this"))).toBe("503 storage_full");
    await ok(del(room.manageUrl));
    expect(server.output()).not.toContain("No space left");

    await server.halt();
    expect(await backUp("stopped.gz")).toBeLessThan(CHUNKS_OF_A_FULL_ROOM);

    await server.restart();
    rmSync(join(disk, "other"));
    await expect.poll(() => outcome(bystander.say("Opener", "Room again"))).toBe("201");
  },
);
