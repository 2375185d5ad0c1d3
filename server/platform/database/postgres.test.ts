// @module-tag postgres
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { administer, createPostgresStorage, onPostgres, openWith } from "../../testing/database";
import { StartupError } from "../startup-error";
import { isUnavailable, wasRejected } from "./failures";

test("a server that hangs up is a one-line error without the password", async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const DATABASE_URL = `postgresql://parlour:hunter2@127.0.0.1:${(server.address() as AddressInfo).port}/parlour`;
  const error = await openWith({ DATABASE_URL, SECRET_KEY: "k".repeat(32) }).catch((error) => error);
  expect(error).toBeInstanceOf(StartupError);
  expect(error.message).toMatch(/^DATABASE_URL .*$/);
  expect(error.message).not.toContain("hunter2");
});

describe.runIf(onPostgres)("on PostgreSQL", () => {
  async function fresh(encoding?: string) {
    const { env, remove } = await createPostgresStorage(encoding);
    onTestFinished(remove);
    const open = async () => {
      const database = await openWith(env);
      onTestFinished(() => database.close());
      return database;
    };
    return { open, name: new URL(env.DATABASE_URL!).pathname.slice(1) };
  }
  const cutConnections = (name: string) =>
    administer(`SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`);

  test("another encoding than UTF-8 is refused", async () => {
    await expect((await fresh("LATIN1")).open()).rejects.toThrow(/^DATABASE_URL .* LATIN1/);
  });

  test("instances that start together all find the schema", async () => {
    const { open } = await fresh();
    const databases = await Promise.all([open(), open(), open(), open()]);
    expect(await Promise.all(databases.map(({ prisma }) => prisma.room.count()))).toEqual([0, 0, 0, 0]);
  });

  test("the database's own defaults change neither the time zone nor durability", async () => {
    const { open, name } = await fresh();
    await administer(`ALTER DATABASE ${name} SET timezone = 'Asia/Tokyo'`);
    await administer(`ALTER DATABASE ${name} SET synchronous_commit = off`);
    const { rows } = await (await open()).executeSql("SHOW timezone; SHOW synchronous_commit");
    expect(rows).toEqual([{ TimeZone: "UTC" }, { synchronous_commit: "on" }]);
  });

  test("a connection lost in mid-statement is unavailable, and not a certain refusal", async () => {
    const database = await (await fresh()).open();
    const text = "SELECT pg_terminate_backend(pg_backend_pid())::text";
    const error = await database.run({ name: "end", text }, []).catch((error: unknown) => error);
    expect([isUnavailable(error), wasRejected(error)]).toEqual([true, false]);
    expect(await database.prisma.$queryRawUnsafe(text).catch(isUnavailable)).toBe(true);
    expect(await database.prisma.$transaction((tx) => tx.$queryRawUnsafe(text)).catch(isUnavailable)).toBe(true);
    expect(await database.prisma.room.count()).toBe(0);
  });

  test("queries and listening come back after an outage", async () => {
    const { open, name } = await fresh();
    const database = await open();
    const listener = { onNotification: vi.fn(), onReconnect: vi.fn() };
    await database.listen("Rooms", listener);

    await administer(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
    await cutConnections(name);
    expect(await database.prisma.room.count().catch(isUnavailable)).toBe(true);
    expect(await database.executeSql("SELECT 1").catch(isUnavailable)).toBe(true);
    await administer(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);

    await expect.poll(() => listener.onReconnect).toHaveBeenCalledOnce();
    await database.executeSql("SELECT pg_notify('Rooms', 'back')");
    await expect.poll(() => listener.onNotification.mock.calls).toEqual([["back"]]);
  });
});
