// @module-tag postgres
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { createLocalJWKSet, jwtVerify } from "jose";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { migrate, readMigrations } from "../server/platform/database/migrate";
import { openEngine } from "../server/platform/database/open-database";
import { readConfig } from "../server/platform/config";
import { Keyring } from "../server/platform/secrets/keyring";
import { fingerprintOf } from "../server/platform/secrets/open-keyring";
import { organization } from "../server/testing/accounts";
import { claimedRoom } from "../server/testing/claims";
import { createEmbeddedStorage, createPostgresStorage, createStorage, onPostgres } from "../server/testing/database";
import { download, sha256, upload } from "../server/testing/files";
import { get, ok, post, range, request } from "../server/testing/http";
import { pdfAt } from "../server/testing/pdfs";
import { startReceiver } from "../server/testing/receiver";
import { linkRoom, pair } from "../server/testing/rooms";
import { startServer } from "../server/testing/server";
import { SHORT_LIVED } from "../server/testing/server-process";
import { startTraffic } from "../server/testing/traffic";
import { addWebhook } from "../server/testing/webhooks";

const AWKWARD = "Quotes \" ' (a,b) {c} \\N \\ NULL\r\n\t\u2028 שלום 👩‍👩‍👧";
let source, receiver;

beforeAll(async () => void ([source, receiver] = [await createEmbeddedStorage(), await startReceiver()]));
afterAll(async () => {
  receiver.stop();
  await source.remove();
});

function admin(env, ...args) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [...SHORT_LIVED, "dist/parlour.mjs", "admin", ...args],
      { env },
      (error, stdout, stderr) => resolve(error ? stderr : JSON.parse(stdout)),
    );
  });
}

async function emptyStorage(create = createStorage) {
  const { env, remove } = await create();
  onTestFinished(remove);
  return env;
}

test(
  "the embedded database comes back from a backup, embedded or on PostgreSQL, with equal exports",
  { timeout: 180_000 },
  async () => {
    const old = await startServer({ env: { ...receiver.env, ...source.env, DATABASE_URL: "", SECRET_KEY: "" } });
    onTestFinished(() => old.stop());
    const { token } = await organization(old);
    const [link, claimed, { room: seated, a, b }] = [
      await linkRoom(old, { content: AWKWARD }),
      await claimedRoom(old, token),
      await pair(old),
    ];
    const hook = await addWebhook(link.url, receiver.inbox());
    const shared = await ok(upload(seated.api, "dump", randomBytes(600_000), a));
    await Promise.all([ok(link.say("B", AWKWARD)), ok(a.say(AWKWARD, { files: [shared.id] }))]);
    await hook.settles({ status: "delivered" });
    async function agree(baseVersion) {
      const json = { text: AWKWARD, baseVersion };
      const { version } = await ok(request("PUT", `${seated.api}/document`, { json, token: a.token }));
      for (const seat of [a, b]) await ok(post(`${seated.api}/document/approve`, { version }, { token: seat.token }));
      return (await ok(get(`${seated.api}/certificate`))).jws;
    }
    const keysOf = ({ url }) => ok(get(`${url}/.well-known/jwks.json`));
    const [certificate, oldKeys] = [await agree(0), await keysOf(old)];
    const paths = [link, claimed, seated].flatMap(({ url }) => [`${url}/export.json`, `${url}/export.md`]);
    const exports = () =>
      Promise.all(
        [...paths, `${link.url}/webhooks`].map(async (url) =>
          (await get(url)).text.replace(/captured_at\W+[^Z]+Z/g, ""),
        ),
      );
    const before = await exports();
    const pdf = await pdfAt(`${seated.api}/agreement.pdf`);
    await old.halt();

    const { kid } = await admin(source.env, "rotate-signing-key");
    const file = join(source.env.DATA_DIR, "backup.gz");
    const { rows } = await admin(source.env, "backup", file);
    expect(statSync(file).mode & 0o077).toBe(0);

    const target = await emptyStorage();
    if (onPostgres) {
      expect(await admin(target, "restore", file)).toMatch(/SECRET_KEY must be the key .* secret\.key/);
      target.SECRET_KEY = readFileSync(join(source.env.DATA_DIR, "secret.key"), "utf8");
    }
    // A server that has made a key of its own is still empty.
    const unused = await startServer({ env: target });
    await keysOf(unused).finally(() => unused.stop());
    const cut = join(source.env.DATA_DIR, "cut.gz");
    writeFileSync(
      cut,
      gzipSync(
        gunzipSync(readFileSync(file))
          .toString()
          .replace(/\n.*\n$/, "\n"),
      ),
    );
    expect(await admin(target, "restore", cut)).toContain("not a whole backup");
    expect(await admin(target, "restore", file)).toEqual({ rows });
    if (onPostgres) expect(await admin(target, "restore", file)).toContain("not empty");

    const restored = await startServer({ env: { ...receiver.env, ...target, PORT: old.env.PORT } });
    onTestFinished(() => restored.stop());
    expect(await exports()).toEqual(before);
    expect(sha256((await download(shared.url)).bytes)).toBe(shared.sha256);
    expect(sha256(await pdfAt(`${seated.api}/agreement.pdf`))).toBe(sha256(pdf));
    const keys = await keysOf(restored);
    expect(keys.keys).toEqual([expect.objectContaining({ kid }), ...oldKeys.keys]);
    const signerOf = async (jws) => (await jwtVerify(jws, createLocalJWKSet(keys))).protectedHeader.kid;
    expect([await signerOf(certificate), await signerOf(await agree(1))]).toEqual([oldKeys.keys[0].kid, kid]);
    // Tokens, passwords, encrypted secrets and sequences all go on.
    await Promise.all([
      ok(a.say("More")),
      ok(link.say("B", "More")),
      ok(post(`${claimed.manageUrl}/window`, { days: 9 }, { token })),
    ]);
    await hook.settles({ status: "delivered", message_sequence: 3 });
  },
);

test(
  "a backup under load holds every message acknowledged before it, and BACKUP_DIR keeps a few",
  { timeout: 180_000 },
  async () => {
    const env = await emptyStorage();
    const folder = join(env.DATA_DIR, "daily");
    mkdirSync(folder);
    for (const name of ["notes.txt", "parlour-2001-01-01.backup.gz", "parlour-2001-01-02.backup.gz"])
      writeFileSync(join(folder, name), "");
    const server = await startServer({ env: { ...env, BACKUP_DIR: folder, BACKUP_KEEP: "2" } });
    onTestFinished(() => server.stop());
    const daily = (days = 0) =>
      `parlour-${new Date(server.now() + days * 86_400_000).toISOString().slice(0, 10)}.backup.gz`;
    await expect
      .poll(() => readdirSync(folder), { timeout: 20_000 })
      .toEqual(["notes.txt", "parlour-2001-01-02.backup.gz", daily()]);

    const [bulky, ...rooms] = await Promise.all(range(1, 4).map(() => linkRoom(server)));
    const { token } = await bulky.join("Bulk");
    for (const n of range(1, 60)) await ok(post(bulky.url, { content: `${n} `.repeat(20_000) }, { token }));
    const traffic = await startTraffic(rooms);
    await traffic.advance(100);
    const logsOf = (urls) => Promise.all(urls.map(async ({ url }) => (await ok(get(url))).messages));
    const acknowledged = await logsOf(rooms);
    const file = join(env.DATA_DIR, "backup.gz");
    const { rows } = await admin(env, "backup", file);
    await traffic.advance(20);
    const finished = await traffic.finish();
    expect(await admin(env, "backup", join(folder, "missing", "backup.gz"))).toContain("no such file");

    await server.advanceClock(86_400_000);
    await expect.poll(() => readdirSync(folder), { timeout: 30_000 }).toEqual(["notes.txt", daily(-1), daily()]);
    expect(existsSync(file)).toBe(true);
    await server.stop();

    const target = { ...(await emptyStorage()), ...(onPostgres && { SECRET_KEY: env.SECRET_KEY }) };
    expect(await admin(target, "restore", file)).toEqual({ rows });
    const restored = await startServer({ env: { ...target, PORT: server.env.PORT } });
    onTestFinished(() => restored.stop());
    for (const [index, log] of (await logsOf(rooms)).entries()) {
      expect(log.length).toBeGreaterThanOrEqual(acknowledged[index].length);
      expect(log).toEqual(finished[index].slice(0, log.length));
      // The room's row and its lines are of one moment, so the log goes on with no gap and no clash.
      expect((await ok(rooms[index].say("C", "More"))).message.sequence).toBe(log.length + 1);
    }
    expect((await ok(get(bulky.url))).latest_message).toBeGreaterThan(60);
  },
);

test("long rows go into a backup one by one, and all come back", async () => {
  const env = await emptyStorage();
  const server = await startServer({ env });
  onTestFinished(() => server.stop());
  const { room, a } = await pair(server);
  const texts = range(1, 20).map((n) => (n % 4 === 0 ? `Short ${n}` : `${n} ${"長".repeat(100_000)}`));
  for (const [baseVersion, text] of texts.entries())
    await ok(request("PUT", `${room.api}/document`, { json: { text, baseVersion }, token: a.token }));
  await server.halt();
  const file = join(env.DATA_DIR, "backup.gz");
  writeFileSync(file, "An older backup");
  const { rows } = await admin(env, "backup", file, "--force");
  const lines = gunzipSync(readFileSync(file)).toString().split("\n");
  expect(Math.max(...lines.map((line) => Buffer.byteLength(line)))).toBeLessThan(310_000);

  const target = { ...(await emptyStorage()), ...(onPostgres && { SECRET_KEY: env.SECRET_KEY }) };
  expect(await admin(target, "restore", file)).toEqual({ rows });
  const restored = await startServer({ env: { ...target, PORT: server.env.PORT } });
  onTestFinished(() => restored.stop());
  for (const [index, text] of texts.entries())
    expect((await ok(get(`${room.api}/document?version=${index + 1}`))).text).toBe(text);
});

test.runIf(onPostgres)("a backup of an older schema is migrated as it is restored", async () => {
  const [older, migrations] = [await emptyStorage(createPostgresStorage), await readMigrations()];
  const engine = await openEngine(readConfig(older));
  // The second migration is the first that makes tables.
  await migrate(engine.pool, migrations.slice(0, 2));
  await engine.pool.query(`INSERT INTO "Installation" ("keyFingerprint") VALUES ($1)`, [
    fingerprintOf(new Keyring(older.SECRET_KEY)),
  ]);
  await engine.close();
  const file = join(older.DATA_DIR, "backup.gz");
  await admin(older, "backup", file);

  const target = { ...(await emptyStorage(createPostgresStorage)), SECRET_KEY: older.SECRET_KEY };
  expect(await admin(target, "restore", file)).toEqual({ rows: 1 });
  await admin(target, "backup", file, "--force");
  const header = JSON.parse(gunzipSync(readFileSync(file)).toString().split("\n")[0]);
  expect([header.migrations.length, header.secret_key]).toEqual([migrations.length, undefined]);
});
