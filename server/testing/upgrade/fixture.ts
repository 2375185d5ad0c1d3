import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** The files that hold what a release stored. `npm run upgrade-fixtures` writes them. */
export function fixtureOf({ commit }) {
  const file = (ending) => join(import.meta.dirname, "fixtures", `${commit}.${ending}`);
  return {
    /** The release's data folder, with its embedded database. */
    folder: file("folder.tar.br"),
    /** The backup that the release made of that folder. */
    backup: file("backup.gz"),
    /** What `seed` returned when it filled that folder. */
    made: file("json.gz"),
    /** A dump of the release's PostgreSQL database. */
    dump: file("postgres.sql.gz"),
    /** What `seed` returned when it filled that database, and the server's `secretKey`. */
    madeOnPostgres: file("postgres.json.gz"),
  };
}

export const unzip = (file) => gunzipSync(readFileSync(file)).toString();
