// `npm run test:upgrade`: today's server goes on with each release's own data folder and PostgreSQL database.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { describe } from "vitest";
import { administer, createEmptyFolder, createPostgresStorage, onPostgres } from "../database";
import { fixtureOf, unzip } from "./fixture";
import { testUpgrade } from "./go-on";
import { RELEASES } from "./releases";

describe.each(RELEASES)("the release $commit", (release) => {
  const files = fixtureOf(release);

  describe("its data folder", () => {
    testUpgrade(release, async () => {
      const storage = await createEmptyFolder();
      const input = brotliDecompressSync(readFileSync(files.folder));
      execFileSync("tar", ["-xf", "-"], { cwd: storage.env.DATA_DIR, input });
      return { storage, made: JSON.parse(unzip(files.made)) };
    });
  });

  describe.runIf(onPostgres)("its PostgreSQL database", () => {
    testUpgrade(release, async () => {
      const storage = await createPostgresStorage();
      const { secretKey, ...made } = JSON.parse(unzip(files.madeOnPostgres));
      storage.env.SECRET_KEY = secretKey;
      await administer(unzip(files.dump), storage.env.DATABASE_URL);
      return { storage, made };
    });
  });
});
