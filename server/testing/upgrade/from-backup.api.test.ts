// @module-tag postgres
import { describe } from "vitest";
import { createEmbeddedStorage, createPostgresStorage, onPostgres } from "../database";
import { admin } from "./client";
import { fixtureOf, unzip } from "./fixture";
import { testUpgrade } from "./go-on";
import { RELEASES } from "./releases";

describe.each(RELEASES)("the backup of $commit", (release) => {
  testUpgrade(release, async () => {
    const { backup, made } = fixtureOf(release);
    const storage = await (onPostgres ? createPostgresStorage() : createEmbeddedStorage([]));
    if (onPostgres) storage.env.SECRET_KEY = JSON.parse(unzip(backup).split("\n")[0]).secret_key;
    await admin(".", storage.env, "restore", backup);
    return { storage, made: JSON.parse(unzip(made)) };
  });
});
