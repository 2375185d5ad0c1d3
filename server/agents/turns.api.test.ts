// @module-tag postgres
import { expect, onTestFinished, test } from "vitest";
import { newApp, useHostedServer } from "../testing/hosted";
import { ok, post, range, times } from "../testing/http";
import { ask, say, write } from "../testing/scripted-model";
import { onPostgres, startServer } from "../testing/server";
import { LEASE_MS } from "./leases";

const { server, model, team, app, open } = useHostedServer();
const TURNS = 10;
const EVERY_TURN = range(1, TURNS).map((turn) => `Turn ${turn}`);

/** Answers with the number of the turn that it was asked for, so a doubled or a lost turn shows in the talks. */
const counting = range(1, TURNS).map(() => (call) => say(`Turn ${call.room.messages.length + 1}`));
const openCounting = () => open({ max_turns: TURNS, buyer: counting, seller: counting });

async function expectEveryTurnOnce(rooms) {
  for (const room of rooms) {
    expect((await room.settled()).usage).toMatchObject({ turns: TURNS, total_tokens: TURNS * 110 });
    expect(await room.said()).toEqual(EVERY_TURN);
  }
}

async function tablesHolding({ executeSql }, text) {
  const tables = await executeSql(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname = 'public'`,
  );
  const holding = [];
  for (const { name } of tables.rows) {
    const { rows } = await executeSql(`SELECT 1 FROM ${name} AS row WHERE strpos(row::text, $1) > 0 LIMIT 1`, [text]);
    if (rows.length > 0) holding.push(name);
  }
  return holding;
}

test("kill -9 in the middle of turns doubles none and loses none", async () => {
  const waiting = await open({ max_turns: TURNS });
  const cut = await waiting.buyer.thinking();
  // These move as fast as they can, but lack their last answers, so that none ends before the kill.
  const busy = await times(4, () => open({ max_turns: TURNS, buyer: counting, seller: counting.slice(0, 4) }));
  await expect.poll(() => busy[0].seller.calls().length, { interval: 1 }).toBeGreaterThan(1);
  await server.restart({ signal: "SIGKILL" });
  for (const { seller } of busy) seller.script(...counting);
  // On PostgreSQL the dead process could be a live peer, so its claims have to lapse.
  if (onPostgres) await server.advanceClock(LEASE_MS);
  const fresh = await openCounting();
  expect((await waiting.buyer.thinking()).raw).toBe(cut.raw);
  waiting.buyer.script(...counting);
  waiting.seller.script(...counting);
  await expectEveryTurnOnce([waiting, fresh, ...busy]);
});

test("a shutdown hands its turn back, and no table holds a brief, a key or anything of an erased room", async () => {
  const doomed = await newApp(server, team, {
    provider: "anthropic",
    name: "own",
    baseUrl: model.url,
    apiKey: "own-key",
  });
  const script = { buyer: [write("Erased terms")], seller: [ask("Erased question")], goal: "Erased goal" };
  const erased = [await open(script), await open({ ...script, through: doomed })];
  await Promise.all(erased.map((room) => room.settled()));
  const live = await open({ through: doomed });
  const call = await live.buyer.thinking();
  await ok(app.del(erased[0].path));
  await ok(doomed.manage("delete"));
  await expect.poll(() => call.state).toBe("dropped");

  const kept = await newApp(server, team, {
    provider: "anthropic",
    name: "own",
    baseUrl: model.url,
    apiKey: "own-key",
  });
  const room = await open({ through: kept, buyerFields: { secrets: ["Hidden figure"] } });
  await room.buyer.thinking();
  await server.restart({
    async whileStopped(database) {
      expect(await tablesHolding(database, room.id)).toContain('public."HostedRoom"');
      for (const text of [
        ...erased.map(({ id }) => id),
        live.id,
        "Erased ",
        "private position",
        "Hidden figure",
        "own-key",
        kept.key,
      ]) {
        expect(await tablesHolding(database, text), text).toEqual([]);
      }
      const { prisma } = database;
      expect(await prisma.hostedVoice.findFirst({ where: { roomId: room.id, dueAt: { not: null } } })).toMatchObject({
        leaseId: null,
        failures: 0,
      });
      expect(await prisma.charge.count({ where: { appId: null, userId: team.owner.userId } })).toBe(2);
    },
  });
  await room.buyer.thinking();
  await ok(room.close());
});

test.runIf(onPostgres)(
  "two instances never take one turn at once, and each stops and takes over the other's",
  async () => {
    const peer = await startServer({ alongside: server, env: model.env });
    onTestFinished(() => peer.stop());
    const viaPeer = { ...app, post: (path, json) => post(`${peer.url}/v1${path}`, json, { token: app.key }) };
    const script = { max_turns: TURNS, buyer: counting, seller: counting };
    const rooms = await times(8, (index) => open({ ...script, through: index % 2 ? viaPeer : app }));
    await expectEveryTurnOnce(rooms);
    for (const { buyer, seller } of rooms) expect(buyer.calls().length + seller.calls().length).toBe(TURNS);

    const closing = await open();
    const call = await closing.buyer.thinking();
    await ok(viaPeer.post(`${closing.path}/close`));
    await expect.poll(() => call.state).toBe("dropped");

    const orphan = await open({ through: viaPeer, max_turns: TURNS });
    await orphan.buyer.thinking();
    await peer.stop();
    await server.advanceClock(LEASE_MS);
    const fresh = await openCounting();
    await orphan.buyer.thinking();
    orphan.buyer.script(...counting);
    orphan.seller.script(...counting);
    await expectEveryTurnOnce([orphan, fresh]);
  },
);
