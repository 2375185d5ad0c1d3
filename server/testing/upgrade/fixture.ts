import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** A backup that the release made, and what `seed` said of it. `from-history.ts` writes both. */
export const fixtureOf = ({ commit }) => ({
  backup: join(import.meta.dirname, "fixtures", `${commit}.backup.gz`),
  made: join(import.meta.dirname, "fixtures", `${commit}.json.gz`),
});

export const unzip = (file) => gunzipSync(readFileSync(file)).toString();
