import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {string} progress The line shown while it runs.
 * @property {string[]} inputs Files and folders whose content decides whether it is stale.
 * @property {string} output A file that it leaves behind.
 * @property {() => Promise<string[]>} [findImports] Further inputs. Asked only when it runs, and remembered.
 * @property {() => Promise<void>} run
 */

/** @typedef {{ hash: string, imports: string[] }} Stamp */

export const STAMPS_DIR = join("dist", "stamps");

/**
 * @param {Step} step
 * @returns {boolean}
 */
export function isFresh(step) {
  if (!existsSync(step.output)) return false;
  try {
    /** @type {unknown} */
    const stamp = JSON.parse(readFileSync(stampPath(step), "utf8"));
    const { hash, imports } = /** @type {Stamp} */ (stamp);
    return hash === hashContent([...step.inputs, ...imports]);
  } catch {
    return false;
  }
}

/**
 * @param {Step} step
 * @returns {Promise<void>}
 */
export async function runStep(step) {
  const started = performance.now();
  console.error(`${step.progress}…`);
  rmSync(stampPath(step), { force: true });
  const imports = (await step.findImports?.()) ?? [];
  // Hashed first, so that a file edited during the run makes the step stale again.
  const hash = hashContent([...step.inputs, ...imports]);
  await step.run();
  mkdirSync(STAMPS_DIR, { recursive: true });
  writeFileSync(stampPath(step), JSON.stringify({ hash, imports }));
  console.error(`  done in ${((performance.now() - started) / 1000).toFixed(1)} s`);
}

/**
 * The files at or below a path, without tests.
 * @param {string} path
 * @returns {string[]}
 */
export function filesIn(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || /\.test\.tsx?$/.test(path)) return [];
  return stats.isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];
}

/**
 * @param {string[]} paths
 * @returns {string}
 */
function hashContent(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesIn).sort()) hash.update(`${file}\0`).update(readFileSync(file)).update("\0");
  return hash.digest("hex");
}

/** @param {Step} step */
function stampPath(step) {
  return join(STAMPS_DIR, `${step.name}.json`);
}
