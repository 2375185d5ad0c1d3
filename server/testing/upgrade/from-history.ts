// `npm run test:upgrade`: each release fills a database, and today's server goes on with it.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { describe } from "vitest";
import { createEmptyFolder, createPostgresStorage, onPostgres } from "../database";
import { startReceiver } from "../receiver";
import { startScriptedModel } from "../scripted-model";
import { startServer } from "../server";
import { builtRelease } from "./build-release";
import { admin } from "./client";
import { fixtureOf } from "./fixture";
import { testUpgrade } from "./go-on";
import { RELEASES } from "./releases";
import { seed } from "./seed";

/** Far from the end of a day or a month, by which usage is counted. */
const START = Date.parse("2026-11-16T12:00:00Z");

async function fillWithRelease(release, createStorage) {
  const root = await builtRelease(release.commit);
  const [storage, model, receiver] = [await createStorage(), await startScriptedModel(), await startReceiver()];
  const OUTBOUND_ALLOW_HOSTS = `${receiver.env.OUTBOUND_ALLOW_HOSTS}, ${model.host}`;
  const env = { ...model.env, ...receiver.env, OUTBOUND_ALLOW_HOSTS, SIGNUP: "open" };
  let server;
  try {
    server = await startServer({ root, storage, env, now: START });
    const seeded = await seed(release, server, { model, receiver });
    await server.halt();
    return { root, storage, made: { madeAt: new Date(server.now()).toISOString(), ...seeded } };
  } catch (error) {
    await server?.stop();
    await storage.remove();
    throw error;
  } finally {
    model.stop();
    receiver.stop();
  }
}

async function writeFixture(release, { root, storage, made }) {
  const files = fixtureOf(release);
  mkdirSync(dirname(files.backup), { recursive: true });
  rmSync(files.backup, { force: true });
  await admin(root, storage.env, "backup", files.backup);
  writeFileSync(files.made, gzipSync(JSON.stringify(made, null, 2)));
}

describe.each(RELEASES)("the release $commit", (release) => {
  describe("its data folder", () => {
    testUpgrade(release, async () => {
      const filled = await fillWithRelease(release, createEmptyFolder);
      if (process.env.WRITE_FIXTURE === release.commit) await writeFixture(release, filled);
      return filled;
    });
  });

  describe.runIf(onPostgres)("its PostgreSQL database", () => {
    testUpgrade(release, () => fillWithRelease(release, createPostgresStorage));
  });
});
