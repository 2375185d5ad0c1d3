// `npm run upgrade-fixtures -- -t COMMIT` builds a release from git history, fills it, and stores its data in fixtures/.
// Vitest runs this file because the seeding checks each reply with `expect`.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { describe, onTestFinished, test } from "vitest";
import { createEmptyFolder, createPostgresStorage } from "../database";
import { startReceiver } from "../receiver";
import { MINUTE } from "../rooms";
import { startScriptedModel } from "../scripted-model";
import { startServer } from "../server";
import { builtRelease } from "./build-release";
import { admin } from "./client";
import { fixtureOf } from "./fixture";
import { RELEASES } from "./releases";
import { seed } from "./seed";

/** This time is far from the end of a day or a month, by which usage is counted. */
const START = Date.parse("2026-11-16T12:00:00Z");
/** A cluster holds three nearly equal databases. Brotli's widest window stores them once, which gzip cannot. */
const WIDE_WINDOW = { params: { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 9 } };

const outputOf = (command, args) => execFileSync(command, args, { maxBuffer: Infinity });
const writeJson = (file, value) => writeFileSync(file, gzipSync(JSON.stringify(value, null, 2)));

async function fillWithRelease(release, storage) {
  onTestFinished(() => storage.remove());
  const root = await builtRelease(release.commit);
  const [model, receiver] = [await startScriptedModel(), await startReceiver()];
  onTestFinished(model.stop);
  onTestFinished(receiver.stop);
  const OUTBOUND_ALLOW_HOSTS = `${receiver.env.OUTBOUND_ALLOW_HOSTS}, ${model.host}`;
  const env = { ...model.env, ...receiver.env, OUTBOUND_ALLOW_HOSTS, SIGNUP: "open" };
  const server = await startServer({ root, storage, env, now: START });
  const seeded = await seed(release, server, { model, receiver }).finally(() => server.halt());
  return { root, made: { madeAt: new Date(server.now()).toISOString(), ...seeded } };
}

describe.each(RELEASES)("the release $commit", { timeout: 10 * MINUTE }, (release) => {
  const files = fixtureOf(release);

  test("fills a data folder, and backs it up", async () => {
    const storage = await createEmptyFolder();
    const { root, made } = await fillWithRelease(release, storage);
    // The reserve is 64 MiB of random bytes, which a server writes again when it is missing.
    const options = ["--exclude=./reserve", "--exclude=./admin/socket", "--owner=0", "--group=0", "--numeric-owner"];
    const archive = outputOf("tar", ["-cf", "-", ...options, "-C", storage.env.DATA_DIR, "."]);
    writeFileSync(files.folder, brotliCompressSync(archive, WIDE_WINDOW));
    rmSync(files.backup, { force: true });
    await admin(root, storage.env, "backup", files.backup);
    writeJson(files.made, made);
  });

  test("fills a PostgreSQL database", async () => {
    const storage = await createPostgresStorage();
    const { made } = await fillWithRelease(release, storage);
    const dump = outputOf("pg_dump", ["--inserts", "--no-owner", storage.env.DATABASE_URL]).toString();
    // Only psql understands these two lines. Without them, any client can load the dump.
    writeFileSync(files.dump, gzipSync(dump.replace(/^\\(un)?restrict \w+$/gm, "")));
    writeJson(files.madeOnPostgres, { ...made, secretKey: storage.env.SECRET_KEY });
  });
});
