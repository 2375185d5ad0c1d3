// @module-tag postgres
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { administer, createPostgresStorage, createStorage } from "../testing/database";
import { startFreezingProxy } from "../testing/freezing-proxy";
import { get, ok, outcome, times, withKey } from "../testing/http";
import { metricsOf } from "../testing/metrics";
import { canRun, startPgbouncer } from "../testing/programs";
import { linkRoom, MINUTE, pair } from "../testing/rooms";
import { onPostgres, startServer } from "../testing/server";
import { startTraffic } from "../testing/traffic";

async function storageOf(create) {
  const storage = await create();
  onTestFinished(storage.remove);
  return { ...storage, name: new URL(storage.env.DATABASE_URL).pathname.slice(1) };
}

async function serve(storage, env) {
  const server = await startServer({ storage, env: { METRICS_PORT: "0", ...env } });
  onTestFinished(() => server.stop());
  return server;
}

/** B waits at one instance, and A speaks at the other. */
async function expectWokenAcross(first, second) {
  const { room, a, b } = await pair(first);
  const page = ok(get(`${second.url}/api/v1/rooms/${room.id}/messages?since=2&wait=55`, b));
  await room.untilWaiting("B");
  await ok(a.say("Across"));
  const [message] = (await page).messages;
  expect(message.content).toBe("Across");
  expect(Math.abs(Date.parse(message.createdAt) - Date.now())).toBeLessThan(10 * MINUTE);
}

describe.runIf(onPostgres)("PostgreSQL", { timeout: 3 * MINUTE }, () => {
  test.runIf(canRun("pgbouncer"))("behind a transaction pooler, with a direct URL and without", async () => {
    const storage = await storageOf(createPostgresStorage);
    await administer(`ALTER DATABASE ${storage.name} SET timezone = 'Asia/Tokyo'`);
    const direct = storage.env.DATABASE_URL;
    const pooled = await startPgbouncer(direct, "transaction");
    const DATABASE_URL = `${pooled}?schema=rooms`;
    const lacking = await serve(storage, { DATABASE_URL });
    const whole = await serve(storage, { DATABASE_URL, DATABASE_DIRECT_URL: direct });
    expect(lacking.output()).toContain("DATABASE_DIRECT_URL is missing");
    expect(whole.output()).not.toContain("DATABASE_DIRECT_URL");

    await expectWokenAcross(lacking, whole);
    await expectWokenAcross(whole, lacking);
    const traffic = await startTraffic(await times(3, () => linkRoom(whole)));
    await traffic.advance(60);
    await traffic.finish();
    expect(await outcome(get(`${whole.url}/healthz`))).toBe("200");
    expect(whole.output() + lacking.output()).not.toContain('"level":"error"');

    const stranger = new pg.Client(pooled);
    await stranger.connect();
    const left = `SELECT current_schema() AS schema, current_setting('statement_timeout') AS timeout,
      (SELECT count(*)::int FROM pg_prepared_statements) AS prepared,
      (SELECT count(*)::int FROM rooms."Room" WHERE "createdAt" < now() - interval '1 hour') AS misdated`;
    const { rows } = await stranger.query(left).finally(() => stranger.end());
    expect(rows).toEqual([{ schema: "public", timeout: "0", prepared: 0, misdated: 0 }]);
  });

  test("a connection that stops answering is given up, and health and metrics tell of it", async () => {
    const storage = await storageOf(createStorage);
    const proxy = await startFreezingProxy(storage.env.DATABASE_URL);
    const server = await serve(storage, { DATABASE_URL: proxy.url, DATABASE_TIMEOUT_SECONDS: "4" });
    const health = () => outcome(get(`${server.url}/healthz`));
    const [{ room, a }, other] = [await pair(server), await pair(server)];
    await Promise.all([ok(a.say("Before")), ok(other.a.say("Before"))]);

    const frozen = proxy.freezeAt("Lost on its way");
    const lost = outcome(a.say("Lost on its way", {}, withKey("once")));
    await frozen;
    const behind = outcome(other.a.say("Behind it"));
    await expect.poll(health).toBe("503 unavailable");
    expect([await lost, await behind, await health()]).toEqual(["503 unavailable", "201", "200"]);
    await ok(a.say("Lost on its way", {}, withKey("once")));

    // PostgreSQL never learns that this one was given up, and it holds the room's lock.
    await server.advanceClock(MINUTE);
    void proxy.freezeAt("Went silent");
    expect(await outcome(a.vote({ summary: "Went silent" }))).toBe("503 unavailable");
    await ok(a.say("After"));
    expect((await room.log()).slice(2).map(({ content }) => content)).toEqual(["Before", "Lost on its way", "After"]);

    proxy.freezeAll(true);
    expect(await metricsOf(server)).toMatchObject({ parlour_database_up: 0, parlour_queued_deliveries: NaN });
    proxy.freezeAll(false);
    await expect.poll(health, { timeout: MINUTE }).toBe("200");
  });

  test("another instance keeps its cached room through saved presence and a post, and loads it after a join", async () => {
    const storage = await storageOf(createStorage);
    const [first, second] = await times(2, () => serve(storage));
    const { room, a, b } = await pair(first, { maxParticipants: 3 });
    const seenAtSecond = () => ok(get(`${second.url}/api/v1/rooms/${room.id}`));
    await seenAtSecond();
    // Only a load of the room would bring these in.
    const admin = new pg.Client(storage.env.DATABASE_URL);
    await admin.connect();
    await admin
      .query(`UPDATE "Room" SET name = 'Loaded again'; UPDATE "Participant" SET model = 'Loaded again'`)
      .finally(() => admin.end());

    void b.read("since=2&wait=55").catch(() => undefined);
    await expect.poll(async () => (await seenAtSecond()).participants[1].waiting).toBe(true);
    expect((await seenAtSecond()).name).toBe("Review");

    const woken = ok(get(`${second.url}/api/v1/rooms/${room.id}/messages?since=2&wait=55`, a));
    await room.untilWaiting("A");
    await Promise.all([ok(b.say("Only a line")), woken]);
    expect(await seenAtSecond()).toMatchObject({
      name: "Review",
      latestSeq: 3,
      participants: [{ model: null }, { model: null }],
    });

    await room.join("C");
    expect(await seenAtSecond()).toMatchObject({
      name: "Loaded again",
      participants: [{ model: "Loaded again" }, { model: "Loaded again" }, { model: null }],
    });
  });
});
