import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";

// Programs that some fault tests need. Where one is missing its test is skipped, except in CI.

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const FOLDERS = [
  ...process.env.PATH.split(delimiter),
  "/usr/sbin",
  ...(existsSync(DEBIAN_POSTGRES)
    ? readdirSync(DEBIAN_POSTGRES).map((version) => join(DEBIAN_POSTGRES, version, "bin"))
    : []),
];

export const pathOf = (program) => FOLDERS.map((folder) => join(folder, program)).find(existsSync);
export const canRun = (program) => Boolean(process.env.CI || pathOf(program));

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "parlour-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** PostgreSQL and PgBouncer refuse to run as root. Gives the folder to the user whom they run as. */
function handOver(folder) {
  const idOf = (flag) => Number(spawnSync("id", [flag, "postgres"]).stdout);
  const owner = process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : {};
  if (owner.uid) chownSync(folder, owner.uid, owner.gid);
  return owner;
}

/** PgBouncer in front of a database. Gives the URL that leads through it. */
export async function startPgbouncer(databaseUrl, mode) {
  const [folder, port, url] = [scratchFolder(), await freePort(), new URL(databaseUrl)];
  const login = `user=${url.username}${url.password && ` password=${url.password}`}`;
  writeFileSync(
    join(folder, "pgbouncer.ini"),
    [
      ...["[databases]", `* = host=${url.hostname} port=${url.port || 5432} ${login}`, "[pgbouncer]"],
      ...["listen_addr = 127.0.0.1", `listen_port = ${port}`, "unix_socket_dir =", "auth_type = any"],
      ...[`pool_mode = ${mode}`, `default_pool_size = ${mode === "session" ? 20 : 3}`, "server_round_robin = 1"],
    ].join("\n"),
  );
  const bouncer = spawn(pathOf("pgbouncer"), ["pgbouncer.ini"], { cwd: folder, stdio: "ignore", ...handOver(folder) });
  onTestFinished(() => void bouncer.kill("SIGKILL"));
  await expect.poll(async () => (await once(connect(port, "127.0.0.1").end(), "connect")).length).toBe(0);
  url.host = `127.0.0.1:${port}`;
  return url.href;
}

/** A PostgreSQL that the test may crash, unlike the one that all tests share. */
export async function startOwnPostgres() {
  const [folder, port] = [scratchFolder(), await freePort()];
  const owner = handOver(folder);
  const run = (tool, ...args) =>
    promisify(execFile)(pathOf(tool), ["--pgdata", "data", ...args], { cwd: folder, ...owner });
  const options = `-c listen_addresses=127.0.0.1 -c port=${port} -c unix_socket_directories=${folder}`;
  const postgres = {
    url: `postgresql://parlour@127.0.0.1:${port}/postgres`,
    start: () => run("pg_ctl", "start", "--wait", "--log", "log", "--options", options),
    /** Puts a file in its data folder, for the next start. */
    write(name, text) {
      writeFileSync(join(folder, "data", name), text, { mode: 0o600 });
      if (owner.uid) chownSync(join(folder, "data", name), owner.uid, owner.gid);
    },
    crash: () => run("pg_ctl", "stop", "--mode", "immediate"),
  };
  await run("initdb", "--username", "parlour", "--auth", "trust", "--encoding", "UTF8", "--locale", "C", "--no-sync");
  await postgres.start();
  onTestFinished(() => postgres.crash().catch(() => undefined));
  return postgres;
}
