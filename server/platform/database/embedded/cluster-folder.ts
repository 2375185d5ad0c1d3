import { execFile } from "node:child_process";
import { closeSync, existsSync, openSync } from "node:fs";
import { mkdtemp, readdir, readFile, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { PACKAGE_ROOT } from "../../package-root";
import { StartupError } from "../../startup-error";
import { syncDescriptor } from "./durable-pglite";

/** The PostgreSQL inside the pinned PGlite. A cluster of another major version cannot be read. */
const MAJOR_VERSION = "19";
const DRAFT_PREFIX = "pglite-draft-";

const INITDB = `
  import { PGlite } from "@electric-sql/pglite";
  await (await PGlite.create(process.argv[1])).close();
  process.exit(0);`;

const clusterIn = (dataDir: string): string => join(dataDir, "pglite");

export const hasCluster = (dataDir: string): boolean => existsSync(clusterIn(dataDir));

/** Returns the cluster's folder, creating the cluster on a first start. The caller holds the lock on `dataDir`. */
export async function ensureCluster(dataDir: string): Promise<string> {
  const folder = clusterIn(dataDir);
  await removeDrafts(dataDir);
  if (!hasCluster(dataDir)) await createCluster(dataDir, folder);
  const version = (await readFile(join(folder, "PG_VERSION"), "utf8")).trim();
  if (version !== MAJOR_VERSION) {
    throw new StartupError(
      `DATA_DIR holds a PostgreSQL ${version} database, and this Parlour embeds PostgreSQL ${MAJOR_VERSION}: see docs/server.md#upgrades.`,
    );
  }
  return folder;
}

/** Builds the cluster in a draft folder and renames it once it is on disk, so a killed start leaves only a draft. */
async function createCluster(dataDir: string, folder: string): Promise<void> {
  const draft = await mkdtemp(join(dataDir, DRAFT_PREFIX));
  // initdb runs in its own process, because it takes hundreds of megabytes of memory and never frees them.
  await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", INITDB, resolve(draft)], {
    cwd: PACKAGE_ROOT,
  });
  for (const path of await readdir(draft, { recursive: true })) syncPath(join(draft, path));
  syncPath(draft);
  await rename(draft, folder);
  syncPath(dataDir);
}

async function removeDrafts(dataDir: string): Promise<void> {
  for (const name of await readdir(dataDir)) {
    // A killed start's initdb may still be writing here. If the removal fails, the next start tries again.
    if (name.startsWith(DRAFT_PREFIX)) await rm(join(dataDir, name), { recursive: true }).catch(() => undefined);
  }
}

function syncPath(path: string): void {
  const descriptor = openSync(path, process.platform === "win32" ? "r+" : "r");
  try {
    syncDescriptor(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
