// @module-tag postgres
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { startDeals } from "../testing/deal-traffic";
import { useHostedServer } from "../testing/hosted";
import { get, ok, range, times } from "../testing/http";
import { startReceiver } from "../testing/receiver";
import { linkRoom, MINUTE } from "../testing/rooms";
import { say } from "../testing/scripted-model";
import { startTraffic } from "../testing/traffic";
import { addWebhook } from "../testing/webhooks";

/** The long form is `KILLS=300`, with any `KILL_SEED`. */
const KILLS = Number(process.env.KILLS ?? 3);
const SEED = Number(process.env.KILL_SEED ?? 9);
/** Busy rooms would reach their quotas of messages and files in the long form, so each round has new ones. */
const KILLS_A_ROUND = 20;
const TURNS = 12;

const receiver = await startReceiver();
afterAll(receiver.stop);
const { server, model, open } = useHostedServer(async ({ host }) => ({
  ...receiver.env,
  OUTBOUND_ALLOW_HOSTS: `${host},${receiver.env.OUTBOUND_ALLOW_HOSTS}`,
}));

/** Says the number of the turn that it is asked for, so a doubled or a lost turn shows. It has spares for lost calls. */
const counting = range(1, TURNS + KILLS).map(() => (call) => say(`Turn ${call.room.messages.length + 1}`));

const hostedRooms = [];

/** Resolves in the middle of a hosted room's talks. */
async function keepTalking() {
  const { usage } = (await hostedRooms.at(-1)?.view()) ?? {};
  const calls = model.calls.length;
  if (!(usage?.turns < TURNS / 2))
    hostedRooms.push(await open({ max_turns: TURNS, buyer: counting, seller: counting }));
  await expect.poll(() => model.calls.length, { interval: 5 }).toBeGreaterThan(calls);
}

/** A kill comes after some posts, and partway through one of a deal's calls. */
const killPlan = fc.record({
  posts: fc.integer({ min: 5, max: 80 }),
  skip: fc.nat(6),
  share: fc.nat(120).map((percent) => percent / 100),
});
/** The first kills fall on these steps, so that the short form reaches them. The others fall on any step. */
const FIRST_STEPS = ["accept", "approve", "delete", "pdf"];

/** Kills the server once for each plan, amid posts in new rooms, of which the first has a webhook. */
async function round(plans, deals) {
  const rooms = await times(4, () => linkRoom(server));
  const hook = await addWebhook(rooms[0].url, receiver.inbox());
  const traffic = await startTraffic(rooms, { withFiles: true });
  for (const { posts, ...target } of plans) {
    const ready = () => keepTalking().then(() => traffic.advance(posts));
    await deals.interrupt({ ...target, ready }, async () => {
      await server.restart({ signal: "SIGKILL" });
      // What died with its process is taken up again when its lease ends.
      await server.advanceClock(MINUTE);
    });
  }
  await traffic.advance(20);
  return { rooms, hook, logs: await traffic.finish() };
}

test(
  `${KILLS} times kill -9 amid posts, files, comments, signed agreements, PDFs, copies, notices, webhooks and hosted turns loses and doubles nothing`,
  { timeout: MINUTE + KILLS * 20_000 },
  async () => {
    const deals = startDeals(server, receiver);
    const plans = fc
      .sample(fc.noBias(killPlan), { seed: SEED, numRuns: KILLS })
      .map((plan, index) => ({ ...plan, step: FIRST_STEPS[index] }));
    const rounds = [];
    while (plans.length > 0) rounds.push(await round(plans.splice(0, KILLS_A_ROUND), deals));
    await deals.finish(server);

    for (const { rooms, hook, logs } of rounds) {
      for (const [index, { url }] of rooms.entries()) expect((await ok(get(url))).messages).toEqual(logs[index]);
      const sent = logs[0].filter(({ author }) => ["A", "B"].includes(author)).map(({ id }) => id);
      await expect.poll(() => new Set(hook.received().map(({ json }) => json.event_id))).toEqual(new Set(sent));
    }
    for (const hosted of hostedRooms) {
      await hosted.settled();
      expect(await hosted.said()).toEqual(range(1, TURNS).map((turn) => `Turn ${turn}`));
    }
  },
);
