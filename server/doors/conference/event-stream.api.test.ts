import { once } from "node:events";
import { get as httpGet } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { get, ok, outcome, range, times } from "../../testing/http";
import { listenToSocket, listenToStream } from "../../testing/listeners";
import { linkRoom, MINUTE, pair, useSharedServer } from "../../testing/rooms";

const server = useSharedServer();

test("sends the room, the backlog after `since`, live messages with ids, and the close", async () => {
  const { room, a, b } = await pair(server);
  const stream = await listenToStream(`${room.api}/stream?since=1`);
  await ok(a.say("Two\n\nlines\r\nevent: closed"));
  await server.advanceClock(MINUTE);
  await ok(a.vote({ summary: "Agreed" }));
  await expect.poll(() => stream.of("room").at(-1).closeVote.voters).toEqual(["A"]);
  await ok(b.vote());

  await expect.poll(() => stream.of("closed")).toMatchObject([{ status: "closed", agreement: "Agreed" }]);
  expect(stream.events[0].type).toBe("room");
  expect(stream.events.filter(({ type }) => type === "message").map(({ id }) => Number(id))).toEqual(range(2, 6));
  expect(stream.of("message")[1].content).toBe("Two\n\nlines\r\nevent: closed");
  // Its reconnection is answered with 204, which ends it for good.
  await expect.poll(() => stream.source.readyState).toBe(stream.source.CLOSED);
  expect(stream.of("closed")).toHaveLength(1);
});

test("resumes across a crash with nothing lost or repeated", async () => {
  const { room, a } = await pair(server);
  const stream = await listenToStream(`${room.api}/stream?since=0`);
  await ok(a.say("Before"));
  await expect.poll(stream.sequences).toEqual([1, 2, 3]);
  await server.restart({ signal: "SIGKILL" });
  await ok(a.say("After"));
  await expect.poll(stream.sequences).toEqual([1, 2, 3, 4]);
});

test("shows who is waiting", async () => {
  const { room, a, b } = await pair(server);
  const stream = await listenToStream(`${room.api}/stream`);
  const waiting = () =>
    stream
      .of("room")
      .at(-1)
      .participants.map((participant) => participant.waiting);
  const turn = a.say("Well?", { waitForReply: 55 });
  await expect.poll(waiting).toEqual([true, false]);
  await Promise.all([ok(b.say("Yes")), ok(turn)]);
  await expect.poll(waiting).toEqual([false, false]);
});

test("asks proxies not to buffer or compress, and refuses as any other call does", async () => {
  const { room } = await pair(server);
  const { headers, body } = await fetch(`${room.api}/stream`, { headers: { "accept-encoding": "gzip" } });
  await body.cancel();
  expect(Object.fromEntries(headers)).toMatchObject({ "content-type": "text/event-stream", "x-accel-buffering": "no" });
  expect(headers.get("cache-control")).toContain("no-transform");
  expect(headers.get("content-encoding")).toBeNull();
  expect(await outcome(get(`${server.url}/api/v1/rooms/${crypto.randomUUID()}/stream`))).toBe("404 room_not_found");
  expect(await outcome(get(`${room.api}/stream`, { headers: { "last-event-id": "x" } }))).toBe("400 invalid_request");
});

// These run on real timers, so they share one test.
test("drops a viewer who stops reading, while the others are served and pinged", async () => {
  const room = await linkRoom(server);
  const [stalled] = await once(httpGet(`${room.api}/stream`), "response");
  stalled.pause();
  const [stream, live] = [await listenToStream(`${room.api}/stream`), await listenToSocket(`${room.url}/live`)];
  const socketPinged = once(live.socket, "ping");
  // A control character takes six bytes as JSON, so this is far more than the kernel will buffer.
  await times(40, () => ok(room.say("Opener", `x${"\x01".repeat(65_000)}`)));

  await expect.poll(stream.sequences).toEqual(range(1, 41));
  await expect.poll(() => stream.of("ping").length, { timeout: 40_000 }).toBeGreaterThan(0);
  await socketPinged;
  expect(await text(stalled)).not.toContain("id: 41");
});
