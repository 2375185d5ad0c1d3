import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { STAMPS_DIR } from "./step.mjs";
import { runQuietly, SetupError, TOOLS } from "./tools.mjs";

/** @import { Step } from "./step.mjs" */

const LOCKFILE = "package-lock.json";
const INSTALLED_LOCKFILE = "node_modules/.package-lock.json";
const ESBUILD = "scripts/setup/esbuild.mjs";

/** @type {Step} */
export const install = {
  name: "install",
  progress: "Installing dependencies",
  inputs: [LOCKFILE],
  output: INSTALLED_LOCKFILE,
  async run() {
    if (isInstalled()) return;
    const npm = process.env.npm_execpath;
    if (!npm) throw new SetupError("Dependencies are missing: run this through npm, as in `npm start`.");
    // Both follow the lockfile, but `ci` would first throw away all that is installed.
    const command = existsSync(INSTALLED_LOCKFILE) ? ["install", "--no-save"] : ["ci"];
    await runQuietly([
      npm,
      ...command,
      "--include=dev",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      "--loglevel=error",
    ]);
  },
};

/** @type {Step} */
export const generate = {
  name: "generate",
  progress: "Generating the database client",
  inputs: [LOCKFILE, "prisma/schema.prisma", "prisma/models"],
  output: "server/platform/database/generated/client.ts",
  // Generating needs no schema engine, but Prisma downloads one unless this names some executable.
  run: () =>
    runQuietly([TOOLS.prisma, "generate", "--schema", "prisma"], {
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: "1",
    }),
};

/** @type {Step} */
export const bundle = {
  name: "bundle",
  progress: "Building the server",
  inputs: [LOCKFILE, "tsconfig.json", "server", "cli", "scripts/setup"],
  output: "dist/server.mjs",
  run: () => runQuietly([ESBUILD, "bundle"]),
};

/** @type {Step} */
export const pages = {
  name: "pages",
  progress: "Building the pages (the slow step)",
  inputs: [
    LOCKFILE,
    "tsconfig.json",
    "next.config.mjs",
    "instrumentation.ts",
    "instrumentation-client.ts",
    "proxy.ts",
    "postcss.config.mjs",
    "app",
    "components",
    "public",
  ],
  output: ".next/BUILD_ID",
  async findImports() {
    const list = join(STAMPS_DIR, "page-imports.txt");
    await runQuietly([ESBUILD, "imports", list]);
    return readFileSync(list, "utf8").split("\n").filter(Boolean);
  },
  run: () => runQuietly([TOOLS.next, "build"], { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" }),
};

/** Whether `npm install` or `npm ci` has already put every locked package in place. */
function isInstalled() {
  if (!existsSync(INSTALLED_LOCKFILE)) return false;
  const installed = packagesIn(INSTALLED_LOCKFILE);
  return Object.entries(packagesIn(LOCKFILE)).every(([path, { version, optional }]) =>
    installed[path] ? installed[path].version === version : path === "" || optional,
  );
}

/** @param {string} lockfile */
function packagesIn(lockfile) {
  /** @type {unknown} */
  const lock = JSON.parse(readFileSync(lockfile, "utf8"));
  return /** @type {{ packages: Record<string, { version: string, optional?: boolean }> }} */ (lock).packages;
}
