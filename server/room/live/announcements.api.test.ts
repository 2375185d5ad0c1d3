// @module-tag postgres
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Hub } from "../../platform/hub";
import { Keyring } from "../../platform/secrets/keyring";
import { administer } from "../../testing/database";
import { get, ok, post, range } from "../../testing/http";
import { pair } from "../../testing/rooms";
import { onPostgres, startServer } from "../../testing/server";
import { RoomCache } from "./room-cache";

describe.runIf(onPostgres)("two instances", () => {
  let first, second;
  beforeAll(async () => {
    first = await startServer();
    second = await startServer({ alongside: first });
  });
  afterAll(() => Promise.all([first.stop(), second.stop()]));

  const apiOf = ({ url }, room) => `${url}/api/v1/rooms/${room.id}`;
  const linesAt = async (server, room, since) =>
    (await ok(get(`${apiOf(server, room)}/messages?since=${since}&wait=55`))).messages;

  /** Notifications arrive in order, so the second instance has heard all earlier ones once it hears of a new post. */
  async function untilHeard() {
    const { room, a, b } = await pair(first);
    const woken = ok(get(`${apiOf(second, room)}/messages?since=2&wait=55`, b));
    await room.untilWaiting("B");
    await Promise.all([ok(a.say("Heard?")), woken]);
  }

  /** A pair whose B calls the second instance. Each instance has heard of the other's post, and has the room cached. */
  async function splitPair() {
    const { room, a, b } = await pair(first);
    const [woken, { token }] = [ok(a.read("since=2&wait=55")), b];
    await room.untilWaiting("A");
    await Promise.all([ok(post(`${apiOf(second, room)}/messages`, { content: "From the second" }, { token })), woken]);
    return { room, a };
  }

  test("a small line comes with its notification, and a large one and those after it come from the log", async () => {
    const { room, a } = await splitPair();
    const contentsAfter = async (since, ...contents) => {
      for (const content of contents) await ok(a.say(content));
      await untilHeard();
      // Only a read of the log would bring this in.
      await administer(`UPDATE "Line" SET content = 'Read' WHERE "roomId" = '${room.id}'`, first.env.DATABASE_URL);
      return (await linesAt(second, room, since)).map(({ content }) => content);
    };
    expect(await contentsAfter(3, "One and two", "Three")).toEqual(["One and two", "Three"]);
    expect(await contentsAfter(5, "語".repeat(3000), "After the gap")).toEqual(["Read", "Read"]);
    expect(await contentsAfter(7, "Carried again")).toEqual(["Carried again"]);
  });

  test("both show the same room and lines, at every size around a notification's limit", async () => {
    const { room, a } = await splitPair();
    const shownBy = async (server) => {
      const { participants, ...view } = await ok(get(apiOf(server, room)));
      return JSON.stringify(view).replaceAll(server.url, "");
    };
    // JSON writes a quotation mark as two bytes, and UTF-8 writes this letter as three.
    const contents = range(0, 24).flatMap((step) => ['"'.repeat(3650 + step * 15), "語".repeat(2430 + step * 10)]);
    for (const [index, content] of ["a + b \\ 'c'\n\u{1F600}", ...contents].entries()) {
      const woken = linesAt(second, room, 3 + index);
      const { posted } = await ok(a.say(content, { to: ["B"], replyTo: 3 }));
      expect(await woken).toEqual([posted]);
      expect(await shownBy(second)).toBe(await shownBy(first));
    }
    expect(first.output() + second.output()).not.toContain('"level":"error"');
  });
});

test("servers share a channel only if they share their key and their schema", async () => {
  const channelOf = async (key, schema) => (await RoomCache.open({ schema }, new Hub(), new Keyring(key))).channel;
  const channel = await channelOf("one key", "public");
  expect(await channelOf("one key", "public")).toBe(channel);
  expect(await channelOf("another key", "public")).not.toBe(channel);
  expect(await channelOf("one key", "staging")).not.toBe(channel);
});
