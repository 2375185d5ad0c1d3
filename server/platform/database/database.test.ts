// @module-tag postgres
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { openTestDatabase } from "../../testing/database";
import type { Database } from "./database";
import { isUnavailable, wasRejected } from "./failures";

let database: Database;
const insert = { name: "insert", text: "INSERT INTO note VALUES ($1) RETURNING to_json(text)" };
const notes = async () => (await database.executeSql("SELECT text FROM note ORDER BY text")).rows;

beforeAll(async () => {
  database = await openTestDatabase();
  await database.executeSql("CREATE TABLE note (text text UNIQUE DEFERRABLE INITIALLY DEFERRED)");
});
beforeEach(async () => void (await database.executeSql("DELETE FROM note")));
afterAll(() => database.close());

describe("run", () => {
  test("returns its column unparsed, in every script and at any size", async () => {
    const text = `'"\\ 合意 🤝 ${"x".repeat(2_000_000)}`;
    expect(await database.run({ name: "echo", text: "SELECT to_json($1::text)" }, [text])).toEqual([
      JSON.stringify(text),
    ]);
  });

  test("prepares a statement once", async () => {
    const uses = {
      name: "uses",
      text: "SELECT (generic_plans + custom_plans)::text FROM pg_prepared_statements WHERE name = $1",
    };
    await database.run(uses, ["uses"]);
    expect(await database.run(uses, ["uses"])).toEqual(["2"]);
  });

  test("keeps to the index when a table has grown since the statement was planned", async () => {
    await database.executeSql("CREATE TABLE item (id int PRIMARY KEY); INSERT INTO item VALUES (1); ANALYZE item");
    const find = { name: "find", text: "SELECT id::text FROM item WHERE id = $1" };
    // PostgreSQL settles on one plan after five runs.
    for (let run = 0; run < 10; run++) await database.run(find, ["1"]);
    await database.executeSql("INSERT INTO item SELECT generate_series(2, 5000)");
    const { rows } = await database.executeSql("EXPLAIN EXECUTE find(1)");
    expect(JSON.stringify(rows)).toContain("Index Cond: (id = $1)");
  });

  test.each([
    ["at commit", insert, "a", "23505"],
    ["while parsing", { name: "typo", text: "SELEC $1" }, "a", "42601"],
    ["while binding", insert, "\0", "22021"],
  ])("reports a refusal %s, and carries on", async (_, statement, value, code) => {
    await database.run(insert, ["a"]);
    const error = await database.run(statement, [value]).catch((error: unknown) => error);
    expect(error).toMatchObject({ code });
    expect([wasRejected(error), isUnavailable(error)]).toEqual([true, false]);
    await database.run(insert, ["b"]);
    expect(await notes()).toEqual([{ text: "a" }, { text: "b" }]);
  });
});

describe("transactions", () => {
  test("a failed COMMIT is reported", async () => {
    const attempt = database.prisma.$transaction(async (tx) => {
      await tx.$executeRaw`INSERT INTO note VALUES ('twice'), ('twice')`;
    });
    await expect(attempt).rejects.toThrow(/unique/i);
    expect(await notes()).toEqual([]);
  });

  test("a COMMIT that the database turns into a ROLLBACK is reported", async () => {
    const attempt = database.prisma.$transaction(async (tx) => {
      await tx.$executeRaw`INSERT INTO note VALUES ('lost')`;
      await tx.$executeRaw`SELECT 1 / 0`.catch(() => undefined);
    });
    await expect(attempt).rejects.toThrow(/rolled back/);
    expect(await notes()).toEqual([]);
  });

  test("the isolation level is obeyed", async () => {
    const rows = await database.prisma.$transaction((tx) => tx.$queryRaw`SHOW transaction_isolation`, {
      isolationLevel: "Serializable",
    });
    expect(rows).toEqual([{ transaction_isolation: "serializable" }]);
  });

  test("other callers' writes never share a transaction's fate", async () => {
    let others: Promise<unknown> = Promise.resolve();
    const attempt = database.prisma.$transaction(async (tx) => {
      await tx.$executeRaw`INSERT INTO note VALUES ('undone')`;
      others = Promise.all([
        database.run(insert, ["a"]),
        database.executeSql("INSERT INTO note VALUES ($1)", ["b"]),
        database.prisma.$executeRaw`INSERT INTO note VALUES ('c')`,
      ]);
      for (let turn = 0; turn < 10; turn++) await tx.$executeRaw`SELECT 1`;
      throw new Error("changed its mind");
    });
    await expect(attempt).rejects.toThrow("changed its mind");
    await others;
    expect(await notes()).toEqual([{ text: "a" }, { text: "b" }, { text: "c" }]);
  });

  test("a script that fails inside its own transaction leaves nothing open", async () => {
    await expect(database.executeSql("BEGIN; INSERT INTO note VALUES ('x'); SELECT 1 / 0; COMMIT")).rejects.toThrow();
    await database.run(insert, ["a"]);
    expect(await notes()).toEqual([{ text: "a" }]);
  });

  test("two thousand at once all take their turn", async () => {
    const write = (_: unknown, n: number) =>
      database.prisma.$transaction((tx) => tx.$executeRaw`INSERT INTO note VALUES (${String(n)})`);
    await Promise.all(Array.from({ length: 2000 }, write));
    expect(await notes()).toHaveLength(2000);
  });
});

test("times are in UTC", async () => {
  const expiresAt = new Date("2031-06-01T12:00:00.123Z");
  await database.prisma.tombstone.create({ data: { idHash: "a", reason: "deleted", expiresAt } });
  const stored = await database.run({ name: "time", text: `SELECT "expiresAt" FROM "Tombstone"` }, []);
  expect(stored).toEqual(["2031-06-01 12:00:00.123+00"]);
  expect(await database.prisma.tombstone.findFirst()).toMatchObject({ expiresAt });
});

test("a full disk counts as unavailable through every way in", async () => {
  await database.executeSql("CREATE FUNCTION fill() RETURNS text LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$");
  const attempts = [
    database.run({ name: "fill", text: "SELECT fill()" }, []),
    database.executeSql("SELECT fill()"),
    database.prisma.$queryRaw`SELECT fill()`,
  ];
  expect(await Promise.all(attempts.map((attempt) => attempt.catch(isUnavailable)))).toEqual([true, true, true]);
});
