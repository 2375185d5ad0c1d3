// @module-tag postgres
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { createLocalJWKSet } from "jose";
import { expect, onTestFinished, test } from "vitest";
import { organization } from "../testing/accounts";
import { openTable } from "../testing/agreement-table";
import { get, ok } from "../testing/http";
import { MINUTE } from "../testing/rooms";
import { onPostgres, startServer } from "../testing/server";

/** The long form is `AGREEMENT_RUNS=500`, with any `AGREEMENT_SEED`. */
const RUNS = Number(process.env.AGREEMENT_RUNS ?? 15);
const SEED = Number(process.env.AGREEMENT_SEED ?? 14);
const RUNS_PER_KILL = 5;

const weighted = (pairs) => fc.oneof(...pairs.map(([value, weight]) => ({ arbitrary: fc.constant(value), weight })));
const PARTIES = { join: 6, leave: 1, write: 12, approve: 16, withdraw: 8 };
const OWNER = { pause: 2, resume: 6, remove: 1, replace: 1, reissue: 2, claim: 1, delete: 1 };

/** Seats and versions are picked relative to the room as it then is. */
const wish = fc.record({
  kind: weighted(Object.entries({ ...PARTIES, ...OWNER })),
  seat: fc.nat(11),
  onPage: fc.boolean(),
  offset: fc.constantFrom(0, 0, 0, 0, 0, 0, -1, 1),
  parties: fc.option(fc.uniqueArray(fc.nat(3), { minLength: 2, maxLength: 3 }), { freq: 2, nil: undefined }),
  revoke: fc.boolean(),
  instance: fc.nat(1),
});
/** Its wishes are sent at once. Left to chance alone, few versions would get as far as their last approval. */
const step = fc.record({
  wishes: fc.array(wish, { minLength: 1, maxLength: 3 }),
  allApprove: fc.constantFrom(false, false, true),
});
const story = fc.record({
  steps: fc.array(step, { minLength: 8, maxLength: 16, size: "max" }),
  kill: fc.record({ step: fc.nat(7), afterMs: fc.nat(40) }),
});

test(
  `in ${RUNS} random rooms with a hostile owner, amid races and kill -9, no party is bound against its last act or loses its proof`,
  { timeout: 2 * MINUTE + RUNS * 10_000 },
  async () => {
    const first = await startServer();
    const servers = onPostgres ? [first, await startServer({ alongside: first })] : [first];
    onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
    const { token } = await organization(first);
    let [runs, agreements] = [0, 0];

    const property = fc.asyncProperty(fc.noBias(story), async ({ steps, kill }) => {
      const { play, checkLog, checkProofs } = await openTable(servers, token);
      for (const kind of ["join", "join", "write"]) await play({ wishes: [{ kind }] });
      const victim = ++runs % RUNS_PER_KILL === 0 && servers[runs % servers.length];
      const crash = () => sleep(kill.afterMs).then(() => victim.restart({ signal: "SIGKILL" }));
      for (const [index, each] of steps.entries()) await play(each, victim && index === kill.step ? crash : undefined);
      const keys = createLocalJWKSet(await ok(get(`${servers.at(-1).url}/.well-known/jwks.json`)));
      await checkLog();
      await checkProofs(keys);
      await play({ wishes: [{ kind: "delete" }] });
      agreements += await checkProofs(keys);
    });
    // A race does not shrink: it would seldom run the same way twice.
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
    expect(agreements).toBeGreaterThan(RUNS / 3);
  },
);
