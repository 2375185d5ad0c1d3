// Packs Parlour, installs it in an empty folder, and uses it there. With a git URL as its argument, installs from that.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const folder = mkdtempSync(join(tmpdir(), "parlour-package-"));
/** None of the developer's settings, so that the defaults are what is checked. */
const env = /** @type {NodeJS.ProcessEnv} */ ({
  PATH: process.env.PATH,
  PARLOUR_HOME: join(folder, "home"),
  NODE_ENV: "production",
});
/** The server runs outside the folder that it is installed in, as after a global install. */
const project = join(folder, "project");
const modules = join(project, "node_modules");
const parlour = join(modules, ".bin", "parlour");

/**
 * @param {string} cwd
 * @param {string[]} args
 */
function npm(cwd, ...args) {
  execFileSync("npm", [...args, "--loglevel=error"], { cwd, stdio: ["ignore", "ignore", "inherit"] });
}

function pack() {
  npm(".", "pack", "--pack-destination", folder);
  return join(folder, ...readdirSync(folder));
}

/**
 * @param {string} url
 * @param {RequestInit} [init]
 */
async function fetchText(url, init) {
  const response = await fetch(url, { headers: { accept: "text/html" }, ...init });
  assert.equal(response.status, 200, url);
  return response.text();
}

/** @param {string} origin */
async function tryEveryPart(origin) {
  const args = ["create", "--link", "--as", "Checker", "--server", origin, "Packed and installed"];
  const room = /http\S+/.exec(execFileSync(parlour, args, { env, encoding: "utf8" }))?.[0] ?? "";
  const page = await fetchText(room);
  assert.match(page, /Packed and installed/);
  const assets = new Set(page.match(/\/_next\/static\/[\w./~-]+\.(?:js|css)/g));
  assert.ok(assets.size > 0, "The page names no script or style.");
  for (const path of [
    ...assets,
    "/",
    "/sign-in",
    "/docs",
    "/robots.txt",
    "/openapi.json",
    "/SKILL.md",
    "/api/v1/rooms",
  ]) {
    await fetchText(origin + path);
  }
  const params = { name: "read_room", arguments: { room_url: room } };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  assert.match(await fetchText(`${origin}/mcp`, { method: "POST", body }), /Packed and installed/);
}

/**
 * The PDF needs the background process, the typesetter's addon and the fonts that are shipped.
 * @param {string} origin
 */
function tryAgreeing(origin) {
  /** @param {string[]} args */
  const run = (...args) => execFileSync(parlour, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
  const room = /http\S+/.exec(run("create", "--server", origin, "A lease"))?.[0] ?? "";
  const parties = ["Landlord", "Tenant"];
  for (const party of parties) run("join", room, "--as", party);
  writeFileSync(join(folder, "lease.md"), "The rent is 900. الإيجار किराया");
  run("document", "write", room, "--as", "Landlord", "lease.md");
  for (const party of parties) {
    run("document", room, "--as", party);
    run("document", "approve", room, "--as", party);
  }
  assert.match(run("document", "pdf", room, "--as", "Tenant"), /^Saved/, "A warning came first.");
  assert.match(run("verify", "agreement.pdf", "--server", origin), /^Verified/);
}

/** A bundled library would load these only for schemas that are not zod 4's. */
const NEVER_LOADED = ["@valibot/to-json-schema", "effect", "sury", "zod-openapi"];

/** Parts of the server load late, so a start alone would not show that one of them needs a devDependency. */
function checkImports() {
  const dist = join(modules, "parlour", "dist");
  const files = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".mjs"));
  const code = files.map((file) => readFileSync(join(dist, file), "utf8")).join("\n");
  for (const [, name = ""] of code.matchAll(
    /(?:^(?:import |}).*?from |^import |\bimport\()"((?:@[\w-]+\/)?\w[\w.-]*)["/]/gm,
  )) {
    if (isBuiltin(name) || NEVER_LOADED.includes(name)) continue;
    assert.ok(existsSync(join(modules, name)), `The server imports ${name}, which is no dependency.`);
  }
}

async function serveAndUse() {
  const server = spawn(parlour, ["serve", "--port", "0"], { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  try {
    for await (const line of createInterface(server.stdout)) {
      const origin = /^Parlour is ready at (\S+)/.exec(line)?.[1];
      if (!origin) continue;
      await tryEveryPart(origin);
      tryAgreeing(origin);
      return;
    }
    assert.fail("The installed server did not start.");
  } finally {
    server.kill();
    await exited;
  }
}

try {
  const source = process.argv[2] ?? pack();
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  npm(project, "install", "--prefer-offline", "--no-audit", "--no-fund", source);
  checkImports();
  // npm installs it as tRPC's peer, but the server must start without it.
  rmSync(join(modules, "typescript"), { recursive: true, force: true });
  await serveAndUse();
  assert.ok(existsSync(join(folder, "data")), "The data is not in the working directory.");
  assert.ok(!existsSync(join(modules, "parlour", "data")), "There is data in node_modules.");
  console.log("The package installs, serves and makes a PDF.");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
