import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { StartupError } from "../../startup-error";
import { isUnavailable } from "../failures";
import type { Engine } from "../pooled-database";
import { ensureCluster } from "./cluster-folder";
import { tryLock } from "./folder-lock.mjs";
import { pglitePool } from "./pglite-pool";
import { Reserve } from "./reserve";
import { Supervisor } from "./supervisor";
import { runMaintenance } from "./maintenance";

export async function openEmbedded(dataDir: string): Promise<Engine> {
  const reserve = new Reserve(dataDir);
  const unlock = await lockDataDir(dataDir, reserve).catch(explainFileError);
  try {
    const supervisor = await ensureCluster(dataDir)
      .then((folder) => Supervisor.start(folder, reserve))
      .catch(explainFileError);
    const pool = pglitePool(supervisor.running, reserve);
    return {
      pool,
      shared: false,
      // No other instance can write to this database, so there are no notifications to listen for.
      listen: () => Promise.resolve(),
      runMaintenance: () => runMaintenance(pool, reserve.freeBytes).then(() => reserve.refill()),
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

async function lockDataDir(dataDir: string, reserve: Reserve): Promise<() => Promise<void>> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  // Even creating the lock may need disk space.
  reserve.releaseForStart();
  const unlock = await tryLock(join(dataDir, "lock"));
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
