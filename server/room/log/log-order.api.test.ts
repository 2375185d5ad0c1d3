// @module-tag postgres
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { get, ok, post, range, times, withKey } from "../../testing/http";
import { listenToStream } from "../../testing/listeners";
import { seatedRoom } from "../../testing/rooms";
import { onPostgres, startServer } from "../../testing/server";

let server, second;
beforeAll(async () => {
  server = await startServer();
  // On PostgreSQL the calls are spread over two instances.
  second = onPostgres ? await startServer({ alongside: server }) : server;
});
afterAll(() => Promise.all([server?.stop(), second?.stop()]));

const step = fc.record({
  text: fc.string({ unit: "grapheme", maxLength: 20 }),
  elsewhere: fc.boolean(),
  sentTwice: fc.boolean(),
});
const writers = fc.array(fc.array(step, { minLength: 4, maxLength: 14 }), { minLength: 3, maxLength: 8 });
const rooms = fc.array(fc.record({ writers, pageSize: fc.integer({ min: 1, max: 30 }) }), {
  minLength: 2,
  maxLength: 3,
});

const apiOf = (room, elsewhere) => `${(elsewhere ? second : server).url}/api/v1/rooms/${room.id}`;

/** Posts its steps in turn, following its own cursor. Gives what it had acknowledged, and all that it was shown. */
async function write(room, name, steps) {
  const { token } = await room.join(name);
  const [acknowledged, shown] = [[], []];
  let since = 0;
  for (const [index, { text, elsewhere, sentTwice }] of steps.entries()) {
    const body = { content: `${name}/${index} ${text}`, since };
    const send = (there) => ok(post(`${apiOf(room, there)}/messages`, body, { token, ...withKey(`${index}`) }));
    const [reply, twin = reply] = await Promise.all(
      sentTwice ? [send(elsewhere), send(!elsewhere)] : [send(elsewhere)],
    );
    expect(twin.posted).toEqual(reply.posted);
    acknowledged.push(reply.posted);
    shown.push(...reply.missed, reply.posted);
    since = reply.nextSince;
  }
  return { name, acknowledged, shown, since };
}

async function tail(room, lineCount, pageSize) {
  const lines = [];
  for (let since = 0; since < lineCount;) {
    const page = await ok(get(`${apiOf(room, since % 2)}/messages?since=${since}&limit=${pageSize}&wait=55`));
    expect(page.timedOut).toBe(false);
    lines.push(...page.messages);
    since = page.nextSince;
  }
  return lines;
}

async function converse({ writers, pageSize }) {
  const room = await seatedRoom(server, { maxParticipants: 8 });
  const lineCount = writers.length + writers.flat().length;
  const stream = await listenToStream(`${apiOf(room, true)}/stream`);
  const [log, ...written] = await Promise.all([
    tail(room, lineCount, pageSize),
    ...writers.map((steps, index) => write(room, `W${index}`, steps)),
  ]);

  expect(log.map(({ seq }) => seq)).toEqual(range(1, lineCount));
  expect((await room.view()).latestSeq).toBe(lineCount);
  await expect.poll(() => stream.of("message")).toEqual(log);
  stream.source.close();
  for (const { name, acknowledged, shown, since } of written) {
    expect(log.filter(({ displayName }) => displayName === name)).toEqual(acknowledged);
    expect(shown).toEqual(log.slice(0, since).filter(({ content }) => content !== `"${name}" joined.`));
  }
}

test("concurrent writers and tailing readers see no gap, repeat or disorder", async () => {
  const property = fc.asyncProperty(rooms, async (plans) => void (await Promise.all(plans.map(converse))));
  await fc.assert(property, { seed: 20_261_225, numRuns: 6, endOnFailure: true });
});

test("a post that the database refuses fails alone", async () => {
  const forbid = `ALTER TABLE "Line" ADD CONSTRAINT no_poison CHECK (content <> 'poison')`;
  await server.restart({ whileStopped: (database) => database.executeSql(forbid) });
  const seats = await times(12, async () => (await seatedRoom(server)).join("A"));
  const replies = await Promise.all(seats.map((seat, index) => seat.say(index === 5 ? "poison" : "fine")));
  expect(replies.map(({ status }) => status)).toEqual(seats.map((_, index) => (index === 5 ? 500 : 201)));
  expect((await ok(seats[5].say("fine"))).posted.seq).toBe(2);
});
