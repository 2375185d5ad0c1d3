// `npm run test:upgrade`: the release fills a database, and today's server goes on with it.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { describe } from "vitest";
import { createEmptyFolder, createPostgresStorage, onPostgres } from "../database";
import { startReceiver } from "../receiver";
import { startScriptedModel } from "../scripted-model";
import { startServer } from "../server";
import { admin } from "./client";
import { BACKUP, MADE } from "./fixture";
import { testUpgrade } from "./go-on";
import { builtRelease, RELEASE } from "./release";
import { seed } from "./seed";

/** Far from the end of a day or a month, by which usage is counted. */
const START = Date.parse("2026-11-16T12:00:00Z");

async function fillWithRelease(createStorage) {
  const root = await builtRelease();
  const [storage, model, receiver] = [await createStorage(), await startScriptedModel(), await startReceiver()];
  const OUTBOUND_ALLOW_HOSTS = `${receiver.env.OUTBOUND_ALLOW_HOSTS}, ${model.host}`;
  const env = { ...model.env, ...receiver.env, OUTBOUND_ALLOW_HOSTS, SIGNUP: "open" };
  let server;
  try {
    server = await startServer({ root, storage, env, now: START });
    const seeded = await seed(server, { model, receiver });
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

async function writeFixture({ root, storage, made }) {
  mkdirSync(dirname(BACKUP), { recursive: true });
  rmSync(BACKUP, { force: true });
  await admin(root, storage.env, "backup", BACKUP);
  writeFileSync(MADE, gzipSync(JSON.stringify(made, null, 2)));
}

describe(`the data folder of ${RELEASE}`, () => {
  testUpgrade(async () => {
    const filled = await fillWithRelease(createEmptyFolder);
    if (process.env.WRITE_FIXTURE) await writeFixture(filled);
    return filled;
  });
});

describe.runIf(onPostgres)(`the PostgreSQL database of ${RELEASE}`, () => {
  testUpgrade(() => fillWithRelease(createPostgresStorage));
});
