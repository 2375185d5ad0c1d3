import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { createLocalJWKSet, jwtVerify } from "jose";
import { expect, onTestFinished, test } from "vitest";
import { emptyRoom, roomsAfter, SEATS, shownOf } from "../testing/agreement-model";
import { del, get, ok, outcome, post, request } from "../testing/http";
import { MINUTE, seatedRoom } from "../testing/rooms";
import { onPostgres, startServer } from "../testing/server";

/** The long form is `AGREEMENT_RUNS=500`, with any `AGREEMENT_SEED`. */
const RUNS = Number(process.env.AGREEMENT_RUNS ?? 15);
const SEED = Number(process.env.AGREEMENT_SEED ?? 14);
const RUNS_PER_KILL = 5;

const weighted = (pairs) => fc.oneof(...pairs.map(([value, weight]) => ({ arbitrary: fc.constant(value), weight })));
const WEIGHTS = { join: 3, leave: 1, remove: 1, pause: 1, resume: 3, write: 5, approve: 7, withdraw: 3 };

/** Seats and versions are picked relative to the room as it then is. */
const wish = fc.record({
  kind: weighted(Object.entries(WEIGHTS)),
  seat: fc.nat(11),
  offset: fc.constantFrom(0, 0, 0, 0, 0, 0, -1, 1),
  parties: fc.option(fc.uniqueArray(fc.nat(3), { minLength: 2, maxLength: 3 }), { freq: 2, nil: undefined }),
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

const CALLS = {
  join: ({ api }, { name }) => post(`${api}/join`, { displayName: name }),
  leave: ({ api }, { token }) => post(`${api}/leave`, undefined, { token }),
  remove: ({ manage }, { name }) => del(`${manage}/participants/${name}`),
  pause: ({ manage }, { paused }) => post(`${manage}/${paused ? "pause" : "resume"}`, {}),
  write: ({ api }, { token, text, version, parties }) =>
    request("PUT", `${api}/document`, { token, json: { text, baseVersion: version, parties } }),
  approve: ({ api }, { token, version }) => post(`${api}/document/approve`, { version }, { token }),
  withdraw: ({ api }, { token, version }) => post(`${api}/document/approve`, { version, approve: false }, { token }),
};

async function shownAt({ api }) {
  const [room, { versions }] = await Promise.all([ok(get(api)), ok(get(`${api}/document/versions`))]);
  return {
    seats: room.participants.map(({ displayName: name, active }) => ({ name, active })),
    paused: room.paused,
    closed: room.status === "closed",
    versions: versions.map(({ sha256, parties, agreed }) => ({ sha256, parties, agreed })),
    agreedVersion: room.agreedVersion ?? 0,
    agreedBy: room.agreedBy,
  };
}

/** One room, through every instance, beside the models that can explain all that it has answered. */
async function openRoom(servers) {
  const room = await seatedRoom(servers[0], { maxParticipants: SEATS });
  const at = (url, server) => url.replace(servers[0].url, server.url);
  const places = servers.map((server) => ({ api: at(room.api, server), manage: at(room.manageUrl, server) }));
  const [tokens, certificates] = [new Map(), []];
  let [models, count] = [[emptyRoom()], 0];

  function actionOf({ kind, seat = 0, offset = 0, parties, instance = 0 }) {
    const [names, place] = [[...tokens.keys()], places[instance % places.length]];
    if (kind === "join") return { kind, place, name: `Seat${++count}` };
    if (kind === "pause" || kind === "resume") return { kind: "pause", place, paused: kind === "pause" };
    const nameAt = (index) => names[index % names.length];
    const [name, version] = [nameAt(seat), Math.max(0, models[0].versions.length + offset)];
    // Texts repeat, so that an approval of the same words in another version would show.
    const words = kind === "write" && { text: `Terms ${++count % 3}`, parties: parties?.map(nameAt) };
    return { kind, place, name, token: tokens.get(name), version, ...words };
  }

  async function send(action, mayBeLost) {
    const reply = await CALLS[action.kind](action.place, action).catch((error) => {
      if (!mayBeLost || !(error instanceof TypeError)) throw error;
    });
    if (!reply) return action;
    const { status, body, text } = reply;
    expect(status, text).toBeLessThan(500);
    if (body.participantToken) tokens.set(action.name, body.participantToken);
    if (body.agreed) certificates.push([action.version, body.certificate]);
    return { ...action, accepted: status < 300 };
  }

  async function play({ wishes, allApprove }, crash) {
    const approvals = [...tokens.keys()].slice(-SEATS).map((_, seat) => ({ kind: "approve", seat, instance: seat }));
    const actions = (allApprove ? [...approvals, wishes[0]] : wishes).map(actionOf);
    const [sent] = await Promise.all([Promise.all(actions.map((action) => send(action, crash))), crash?.()]);
    const possible = new Map(
      models.flatMap((model) => roomsAfter(model, sent)).map((end) => [JSON.stringify(end), end]),
    );
    const shown = await shownAt(places[count % places.length]);
    const explaining = [...possible.values()].filter((model) => isDeepStrictEqual(shownOf(model), shown));
    expect(explaining.length, JSON.stringify({ before: models[0], sent, shown }, null, 1)).toBeGreaterThan(0);
    models = explaining;
  }

  /** Gives the number of agreed versions. */
  async function checkCertificates(keys) {
    const { versions } = shownOf(models[0]);
    const announced = (await room.log()).filter(({ event }) => event === "agreed");
    const agreedVersions = versions.flatMap(({ agreed }, index) => (agreed ? [index + 1] : []));
    expect(announced.map(({ content }) => Number(/(\d+)\.$/.exec(content)[1]))).toEqual(agreedVersions);
    for (const [index, { sha256, parties, agreed }] of versions.entries()) {
      const version = index + 1;
      const asked = places.map(({ api }) => get(`${api}/certificate?version=${version}`));
      const given = new Set(certificates.filter(([of]) => of === version).map(([, jws]) => jws));
      for (const reply of asked) {
        if (agreed) given.add((await ok(reply)).jws);
        else expect(await outcome(reply)).toBe("404 certificate_not_found");
      }
      expect(given.size).toBe(agreed ? 1 : 0);
      if (!agreed) continue;
      expect((await jwtVerify([...given][0], keys)).payload).toMatchObject({
        document: { version, sha256 },
        parties: parties.map(({ name }) => ({ name })),
        transcript: { through: announced[agreedVersions.indexOf(version)].sequence },
      });
    }
    return agreedVersions.length;
  }

  return { play, checkCertificates };
}

test(
  `in ${RUNS} random rooms, amid races and kill -9, only what every party approved is agreed, with one certificate`,
  { timeout: 2 * MINUTE + RUNS * 10_000 },
  async () => {
    const first = await startServer();
    const servers = onPostgres ? [first, await startServer({ alongside: first })] : [first];
    onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
    let [runs, agreements] = [0, 0];

    const property = fc.asyncProperty(fc.noBias(story), async ({ steps, kill }) => {
      const { play, checkCertificates } = await openRoom(servers);
      for (const kind of ["join", "join", "write"]) await play({ wishes: [{ kind }] });
      const victim = ++runs % RUNS_PER_KILL === 0 && servers[runs % servers.length];
      const crash = () => sleep(kill.afterMs).then(() => victim.restart({ signal: "SIGKILL" }));
      for (const [index, each] of steps.entries()) await play(each, victim && index === kill.step ? crash : undefined);
      const keys = await ok(get(`${servers.at(-1).url}/.well-known/jwks.json`));
      agreements += await checkCertificates(createLocalJWKSet(keys));
    });
    // A race does not shrink: it would seldom run the same way twice.
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
    expect(agreements).toBeGreaterThan(RUNS / 3);
  },
);
