import { once } from "node:events";
import { get as httpGet } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { organization } from "../../testing/accounts";
import { claim } from "../../testing/claims";
import { get, ok, outcome, post, range, times } from "../../testing/http";
import { listenToStream } from "../../testing/listeners";
import { metricsOf } from "../../testing/metrics";
import { linkRoom, useServer } from "../../testing/rooms";

const server = useServer({ env: { METRICS_PORT: "0", RATE_LIMITS: "on", TRUST_PROXY: "on" } });

/** A stream that is read only when the test does so. */
async function openStream(url, headers) {
  const [response] = await once(httpGet(url, { headers, agent: false }), "response");
  onTestFinished(() => void response.destroy());
  return response;
}
const idsIn = (events) => [...events.matchAll(/^id: (\d+)$/gm)].map(([, id]) => Number(id));

test("a crowd that arrives amid posts, each from its own cursor, gets every line once", async () => {
  const room = await linkRoom(server);
  const viewers = [];
  for (const seq of range(2, 41)) {
    const arrivals = times(5, async (index) => {
      const since = (seq * 7 + index * 3) % seq;
      return { since, events: text(await openStream(`${room.api}/stream?since=${since}`)) };
    });
    viewers.push(...(await Promise.all([arrivals, ok(room.say("Opener", `Line ${seq}`))]))[0]);
  }
  await ok(post(`${room.manageUrl}/close`));

  const last = (await room.view()).latestSeq;
  for (const { since, events } of viewers) {
    expect(idsIn(await events)).toEqual(range(since + 1, last));
    expect((await events).match(/^event: closed$/gm)).toHaveLength(1);
  }
  await expect.poll(async () => (await metricsOf(server)).parlour_readers).toBe(0);
});

test("a viewer who falls behind holds up nobody, and then catches up", async () => {
  const room = await linkRoom(server);
  const slow = await openStream(`${room.api}/stream`);
  const others = await times(2, () => listenToStream(`${room.api}/stream`));
  // A control character takes six bytes as JSON, so this is more than the kernel will buffer.
  await times(24, () => ok(room.say("Opener", `x${"\x01".repeat(65_000)}`)));
  for (const { sequences } of others) await expect.poll(sequences).toEqual(range(1, 25));

  const events = text(slow);
  await ok(room.say("Opener", "Still there?"));
  await ok(post(`${room.manageUrl}/close`));
  expect(idsIn(await events)).toEqual(range(1, (await room.view()).latestSeq));
});

test("viewers with another link or credential are decided apart", async () => {
  const team = await organization(server);
  const room = await linkRoom(server);
  await ok(claim(room, team.token));
  const manage = (path, body) => ok(post(`${room.url}/manage${path}`, body, { token: team.token }));
  const member = text(await openStream(`${room.api}/stream`, { authorization: `Bearer ${team.token}` }));
  const guest = await listenToStream(`${room.api}/stream`);
  const watcher = await listenToStream(`${server.url}/api/v1/rooms/${room.watchId}/stream`);
  await ok(room.say("Opener", "For all"));
  await expect.poll(watcher.sequences).toEqual([1, 2]);

  await manage("/watch-link");
  await expect.poll(() => watcher.of("gone").length).toBe(1);
  await ok(room.say("Opener", "For those with the room's link"));
  await expect.poll(() => guest.of("message").at(-1).content).toBe("For those with the room's link");
  await manage("/access", { members_only: true });
  await expect.poll(() => guest.of("gone").length).toBe(1);
  await manage("/close");

  expect(JSON.stringify(watcher.events)).not.toMatch(new RegExp(`${room.id}|room's link`));
  expect(guest.of("closed")).toEqual([]);
  expect(await member).toContain("event: closed");
});

test("each viewer counts against its own client's limit, until it leaves", async () => {
  const room = await linkRoom(server);
  const from = (address) => ({ "x-forwarded-for": address });
  const streams = [];
  while (streams.length < 2000)
    streams.push(...(await times(100, () => openStream(`${room.api}/stream`, from("192.0.2.1")))));
  const statusFor = async (address) => (await openStream(`${room.api}/stream`, from(address))).statusCode;

  expect([await statusFor("192.0.2.1"), await statusFor("192.0.2.2")]).toEqual([429, 200]);
  expect(await outcome(get(`${room.url}?after=1&wait=5`, { headers: from("192.0.2.1") }))).toBe("429 rate_limited");
  streams[0].destroy();
  await expect.poll(() => statusFor("192.0.2.1")).toBe(200);
});
