// A lock that is a listening socket. The kernel ends it with its process, so no process id has to be trusted.
// Plain JavaScript, because the set-up scripts use it before anything is installed.
import { createHash, randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readdir, realpath, rm, symlink } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {() => Promise<void>} Unlock */

const ATTEMPTS = 8;
/** A socket's whole path must fit in about 100 bytes. */
const LONGEST_FOLDER = 80;

/**
 * Takes the lock that lives in `folder`, or answers undefined if a live process holds it.
 * @param {string} folder
 * @returns {Promise<Unlock | undefined>}
 */
export async function tryLock(folder) {
  await mkdir(folder, { recursive: true });
  const path = await realpath(folder);
  if (process.platform === "win32") return lockWithPipe(path);
  return withShortPath(path, async (shortPath) => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const unlock = await lockWithSocket(path, shortPath);
      if (unlock) return unlock;
      // Two processes that arrive together both give up. A random pause lets one of them win the next attempt.
      await sleep(randomInt(10, 100));
    }
    return undefined;
  });
}

/**
 * Lends `use` a path to the folder that is short enough for sockets in it.
 * @template Result
 * @param {string} folder
 * @param {(shortPath: string) => Promise<Result>} use
 * @returns {Promise<Result>}
 */
export async function withShortPath(folder, use) {
  if (Buffer.byteLength(folder) <= LONGEST_FOLDER) return use(folder);
  const alias = `/tmp/parlour-${randomName()}`;
  await symlink(folder, alias);
  return use(alias).finally(() => rm(alias));
}

/**
 * Takes the lock as soon as it is free. `onWait` is called once if that is not at once.
 * @param {string} folder
 * @param {() => void} [onWait]
 * @returns {Promise<Unlock>}
 */
export async function waitForLock(folder, onWait) {
  for (let attempt = 0; ; attempt++) {
    const unlock = await tryLock(folder);
    if (unlock) return unlock;
    if (attempt === 0) onWait?.();
    await sleep(100);
  }
}

/**
 * Each process listens first and looks for rivals second, so of any two at least one sees the other.
 * @param {string} folder
 * @param {string} shortPath
 * @returns {Promise<Unlock | undefined>}
 */
async function lockWithSocket(folder, shortPath) {
  const own = randomName();
  const close = await listen(join(shortPath, own));
  const unlock = async () => {
    await close();
    await rm(join(folder, own), { force: true });
  };
  let contested = false;
  for (const name of await readdir(folder)) {
    if (name === own) continue;
    if (await isAlive(join(shortPath, name))) contested = true;
    else await rm(join(folder, name), { force: true });
  }
  // A rival may have deleted this socket as dead, in the instant before it started listening.
  if (!contested && existsSync(join(folder, own))) return unlock;
  await unlock();
  return undefined;
}

/**
 * Windows gives a pipe's name to one process only.
 * @param {string} folder
 * @returns {Promise<Unlock | undefined>}
 */
async function lockWithPipe(folder) {
  try {
    return await listen(`\\\\.\\pipe\\parlour-${createHash("sha256").update(folder.toLowerCase()).digest("hex")}`);
  } catch (error) {
    if (codeOf(error) === "EADDRINUSE") return undefined;
    throw error;
  }
}

/**
 * @param {string} path
 * @returns {Promise<Unlock>}
 */
async function listen(path) {
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(path), "listening");
  return async () => {
    await once(server.close(), "close");
  };
}

/** @param {string} path */
async function isAlive(path) {
  const socket = connect(path);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    return !["ECONNREFUSED", "ENOENT", "ENOTSOCK"].includes(codeOf(error));
  } finally {
    socket.destroy();
  }
}

/** @param {unknown} error */
function codeOf(error) {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

function randomName() {
  return randomBytes(8).toString("hex");
}
