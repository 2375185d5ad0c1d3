// @module-tag postgres
import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import {
  administer,
  createEmptyFolder,
  createPostgresStorage,
  createStorage,
  onPostgres,
  openWith,
} from "../../testing/database";
import { canRun, startOwnPostgres, startPgbouncer } from "../../testing/programs";
import { tlsCertificate } from "../../testing/tls-certificate";
import { readConfig } from "../config";
import { checkHealth } from "../health";
import { Keyring } from "../secrets/keyring";
import { fingerprintOf, openKeyring } from "../secrets/open-keyring";
import { isUnavailable, wasRejected } from "./failures";
import { migrate, readMigrations } from "./migrate";

let warnings: string[];
beforeEach(() => {
  warnings = [];
  vi.spyOn(console, "warn").mockImplementation((line: string) => void warnings.push(line));
});

async function fresh(create = createPostgresStorage) {
  const { env, remove } = await create();
  onTestFinished(remove);
  return { ...env, DATABASE_URL: env.DATABASE_URL! };
}

/** Starts as the server does, and gives the one value of a query. */
async function valueAfterStart(env: Record<string, string>, sql: string) {
  const database = await openWith(env);
  try {
    await openKeyring(readConfig(env), database);
    return (await database.run({ name: "value", text: sql }, []))[0];
  } finally {
    await database.close();
  }
}

describe.runIf(onPostgres)("on PostgreSQL", () => {
  const schemaIn = (env: Record<string, string>, query = "") =>
    valueAfterStart({ ...env, DATABASE_URL: env.DATABASE_URL + query }, `SELECT current_schema() FROM "Installation"`);

  test("a role uses the schema of its own, with no right to make another", async () => {
    const role = `parlour_${randomBytes(6).toString("hex")}`;
    await administer(`CREATE ROLE ${role} LOGIN PASSWORD 'pw'`);
    onTestFinished(() => administer(`DROP ROLE ${role}`));
    const env = await fresh(createStorage);
    await valueAfterStart(env, `CREATE SCHEMA AUTHORIZATION ${role}`);
    const DATABASE_URL = Object.assign(new URL(env.DATABASE_URL), { username: role, password: "pw" }).href;
    expect(await schemaIn({ ...env, DATABASE_URL })).toBe(role);
    await expect(schemaIn({ ...env, DATABASE_URL }, "?schema=other")).rejects.toThrow(
      /^DATABASE_URL .*permission denied/,
    );
  });

  test("?schema= is obeyed, and takes nothing from a schema that was chosen", async () => {
    const env = await fresh(createStorage);
    expect(await schemaIn(env)).toBe("public");
    expect(await schemaIn(env, "?schema=My-Rooms")).toBe("My-Rooms");
    expect(await schemaIn(env)).toBe("public");
  });

  test("tables that were made while ?schema= was ignored move there, if they have this server's key", async () => {
    const env = await fresh();
    const inSchema = (schema: string) => ({ ...env, DATABASE_URL: `${env.DATABASE_URL}?schema=${schema}` });
    const released = (await readMigrations()).filter(({ name }) => name > "20261225000001" && name < "20261226");
    const pool = new pg.Pool({ connectionString: env.DATABASE_URL });
    onTestFinished(() => pool.end());
    await migrate(pool, released);
    await pool.query(`INSERT INTO "Installation" VALUES (1, $1)`, [fingerprintOf(new Keyring(env.SECRET_KEY))]);
    await pool.query(`INSERT INTO "Tombstone" VALUES ('kept', 'deleted', now()); CREATE TABLE "File" ()`);
    const kept = `SELECT count(*) FROM "Tombstone"`;

    expect(await valueAfterStart({ ...inSchema("second"), SECRET_KEY: "another".repeat(5) }, kept)).toBe("0");
    expect(await valueAfterStart(inSchema("ignored"), kept)).toBe("1");
    // That release had no table of this name, so it is another program's.
    const { rows } = await pool.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    expect(rows).toEqual([{ tablename: "File" }]);
  });

  test("a slow statement is ended, and a database that takes no writes is not healthy", async () => {
    const env = { ...(await fresh(createStorage)), DATABASE_TIMEOUT_SECONDS: "1" };
    const error = await valueAfterStart(env, "SELECT pg_sleep(30)").catch((error: unknown) => error);
    expect(isUnavailable(error)).toBe(true);

    const database = await openWith(env);
    onTestFinished(() => database.close());
    await checkHealth(database);
    await database.executeSql("SET default_transaction_read_only = on");
    await expect(checkHealth(database)).rejects.toThrow("does not answer");
  });

  test.runIf(canRun("pgbouncer"))("a session pooler needs no direct URL, and a wrong one is named", async () => {
    const env = await fresh(createStorage);
    const prepared = "SELECT count(*) FROM pg_prepared_statements";
    const session = await startPgbouncer(env.DATABASE_URL, "session");
    expect([await valueAfterStart({ ...env, DATABASE_URL: session }, prepared), warnings]).toEqual(["3", []]);

    const DATABASE_URL = await startPgbouncer(env.DATABASE_URL, "transaction");
    const pooled = { ...env, DATABASE_URL, DATABASE_DIRECT_URL: env.DATABASE_URL };
    expect(await valueAfterStart(pooled, prepared)).toBe("0");
    const error = await valueAfterStart(pooled, "SELECT pg_terminate_backend(pg_backend_pid())").catch(
      (error) => error,
    );
    expect([isUnavailable(error), wasRejected(error)]).toEqual([true, false]);
    for (const DATABASE_DIRECT_URL of [DATABASE_URL, (await fresh()).DATABASE_URL]) {
      await expect(openWith({ ...pooled, DATABASE_DIRECT_URL })).rejects.toThrow(/^DATABASE_DIRECT_URL must lead/);
    }
  });

  test.runIf(canRun("initdb"))("sslmode means what it does to libpq", { timeout: 180_000 }, async () => {
    const postgres = await startOwnPostgres();
    const { env, remove } = await createEmptyFolder();
    onTestFinished(remove);
    const authority = async (name: string) => {
      const made = await tlsCertificate(name, { isAuthority: true });
      writeFileSync(join(env.DATA_DIR, name), made.cert);
      return { ...made, root: `sslrootcert=${join(env.DATA_DIR, name)}` };
    };
    const [ca, otherCa] = [await authority("ours"), await authority("theirs")];
    const certifyFor = async (ip: string) => {
      const issued = await tlsCertificate("db", { issuer: ca, hosts: [{ type: "ip", value: ip }] });
      postgres.write("server.key", issued.key);
      postgres.write("server.crt", issued.cert);
      postgres.write("postgresql.auto.conf", "ssl = on");
      postgres.write("pg_hba.conf", "hostssl all all 127.0.0.1/32 trust");
      await postgres.crash();
      await postgres.start();
    };
    const connect = (query: string) => {
      warnings = [];
      const settings = { ...env, DATABASE_URL: `${postgres.url}?${query}`, SECRET_KEY: "k".repeat(32) };
      return valueAfterStart(settings, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()").then(
        (ssl) => `${ssl === "t" ? "TLS" : "plain"}${/ without [^,]*/.exec(warnings.join())?.[0] ?? ""}`,
        (error: Error) => error.message,
      );
    };

    expect(await connect("sslmode=prefer")).toBe("plain without encryption");
    expect(await connect("sslmode=require")).toMatch(/does not support SSL/);

    await certifyFor("127.0.0.1");
    expect(await connect("")).toBe("TLS");
    expect(await connect("sslmode=require")).toBe("TLS without a check of the certificate");
    expect(await connect(`sslmode=require&${ca.root}`)).toBe("TLS");
    expect(await connect(`sslmode=verify-full&${ca.root}`)).toBe("TLS");
    for (const query of ["verify-full", "verify-ca", `require&${otherCa.root}`, "require&sslrootcert=system"]) {
      expect(await connect(`sslmode=${query}`)).toMatch(/^DATABASE_URL .*certificate/);
    }

    await certifyFor("127.0.0.9");
    expect(await connect(`sslmode=verify-ca&${ca.root}`)).toBe("TLS without a check of the certificate's host name");
    expect(await connect(`sslmode=verify-full&${ca.root}`)).toMatch(/altnames/);
    expect(await connect(`sslmode=require&${ca.root}`)).toMatch(/^DATABASE_URL led to a verified server before/);
  });
});
