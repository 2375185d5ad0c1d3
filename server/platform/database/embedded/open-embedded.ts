import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { StartupError } from "../../startup-error";
import { isUnavailable } from "../failures";
import type { Engine } from "../pooled-database";
import { ensureCluster } from "./cluster-folder";
import { tryLock } from "./folder-lock.mjs";
import { pglitePool } from "./pglite-pool";
import { Supervisor } from "./supervisor";
import { tidy } from "./upkeep";

export async function openEmbedded(dataDir: string): Promise<Engine> {
  const unlock = await lockDataDir(dataDir);
  try {
    const supervisor = await ensureCluster(dataDir)
      .then((folder) => Supervisor.start(folder))
      .catch(explainFileError);
    const pool = pglitePool(supervisor.running);
    return {
      pool,
      shared: false,
      // No other instance can write here, so there is nothing to hear.
      listen: () => Promise.resolve(),
      tidy: () => tidy(pool),
      async close() {
        await pool.end();
        await supervisor.stop();
        await unlock();
      },
    };
  } catch (error) {
    await unlock();
    throw error;
  }
}

async function lockDataDir(dataDir: string): Promise<() => Promise<void>> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 }).catch(explainFileError);
  const unlock = await tryLock(join(dataDir, "lock")).catch(explainFileError);
  if (unlock) return unlock;
  throw new StartupError(
    `DATA_DIR ${dataDir} is in use by another Parlour: stop that one, choose another folder, or share a DATABASE_URL.`,
  );
}

function explainFileError(error: unknown): never {
  if (error instanceof Error && ("syscall" in error || isUnavailable(error)))
    throw new StartupError(`DATA_DIR cannot be used: ${error.message}.`);
  throw error;
}
