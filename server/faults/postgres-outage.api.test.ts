// @module-tag postgres
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { get, ok, outcome, times } from "../testing/http";
import { canRun, startOwnPostgres } from "../testing/programs";
import { linkRoom, MINUTE, pair } from "../testing/rooms";
import { onPostgres, startServer } from "../testing/server";
import { startTraffic } from "../testing/traffic";

const CUT_LISTENERS = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE query LIKE 'LISTEN %'";

test.runIf(onPostgres && canRun("initdb"))(
  "waiters catch up after LISTEN is cut, and everyone after PostgreSQL crashes",
  { timeout: 2 * MINUTE },
  async () => {
    const postgres = await startOwnPostgres();
    const env = { DATABASE_URL: postgres.url, SECRET_KEY: "k".repeat(32) };
    const [first, second] = await times(2, () => startServer({ env }));
    onTestFinished(() => Promise.all([first.stop(), second.stop()]));
    const { room, a, b } = await pair(first);
    const waitAtSecond = async (since) => {
      const page = ok(get(`${second.url}/api/v1/rooms/${room.id}/messages?since=${since}&wait=55`, b));
      await room.untilWaiting("B");
      return { page };
    };

    // With new connections barred, the listeners cannot be back before the post, so its notification is surely lost.
    const deaf = await waitAtSecond(2);
    const admin = new pg.Client(postgres.url.replace(/postgres$/, "template1"));
    await admin.connect();
    await admin.query("ALTER DATABASE postgres ALLOW_CONNECTIONS false");
    expect((await admin.query(CUT_LISTENERS)).rowCount).toBeGreaterThanOrEqual(2);
    await ok(a.say("Unannounced"));
    await admin.query("ALTER DATABASE postgres ALLOW_CONNECTIONS true");
    await admin.end();
    expect((await deaf.page).messages).toMatchObject([{ content: "Unannounced" }]);

    const traffic = await startTraffic(await times(3, () => linkRoom(first)), { withFiles: true });
    await traffic.advance(40);
    await postgres.crash();
    expect(await outcome(get(`${first.url}/healthz`))).toBe("503 unavailable");
    const { status, headers, body } = await a.say("Into the void");
    expect([status, headers.get("retry-after")]).toEqual([503, "2"]);
    expect(body.error).toMatchObject({ code: "unavailable", hint: expect.stringContaining("Try again") });

    await postgres.start();
    await traffic.advance(40);
    await traffic.finish();
    const later = await waitAtSecond(3);
    await ok(a.say("Back"));
    expect((await later.page).messages).toMatchObject([{ content: "Back" }]);
    expect(await outcome(get(`${first.url}/healthz`))).toBe("200");
  },
);
