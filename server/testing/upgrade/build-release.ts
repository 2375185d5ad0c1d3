import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { copyFile, mkdir, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { waitForLock } from "../../platform/database/embedded/folder-lock.mjs";

const run = promisify(execFile);
// Releases are built outside the checkout, so that neither Node nor Next mistakes today's packages for theirs.
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "parlour", "releases");
const INSTALLED_LOCKFILE = "node_modules/.package-lock.json";

/** Starts from hard links to today's packages. The release's own set-up then brings them to its lockfile. */
async function lendPackages(folder) {
  try {
    await run("cp", ["-al", "node_modules", folder]);
    // npm replaces a package's folder, but would write through the link to this file.
    await rm(join(folder, INSTALLED_LOCKFILE));
    await copyFile(INSTALLED_LOCKFILE, join(folder, INSTALLED_LOCKFILE));
  } catch {
    await rm(join(folder, "node_modules"), { recursive: true, force: true });
  }
}

async function checkOut(commit, folder) {
  await run("git", ["cat-file", "-e", `${commit}^{commit}`]).catch(() => {
    throw new Error(`This copy's git history lacks the release ${commit}. Use a full clone, or git fetch --unshallow.`);
  });
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  await run("git", ["archive", "--output", join(folder, "source.tar"), commit]);
  await run("tar", ["-xf", "source.tar"], { cwd: folder });
  await lendPackages(folder);
}

/** The folder of a release, built from git history the first time. */
export async function builtRelease(commit) {
  const folder = join(CACHE, commit);
  const unlock = await waitForLock(join(CACHE, "lock"));
  try {
    if (existsSync(join(folder, "dist/stamps/pages.json"))) return folder;
    await checkOut(commit, folder);
    await run("npm", ["run", "-s", "build"], { cwd: folder, env: { ...process.env, NODE_ENV: undefined } });
    return folder;
  } finally {
    await unlock();
  }
}
