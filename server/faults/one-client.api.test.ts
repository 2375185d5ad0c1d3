// @module-tag postgres
import { once } from "node:events";
import { connect } from "node:net";
import { describe, beforeAll, expect, onTestFinished, test } from "vitest";
import { get, ok, outcome, post, range, request, times } from "../testing/http";
import { listenToStream } from "../testing/listeners";
import { metricsOf } from "../testing/metrics";
import { linkRoom, pair, useServer } from "../testing/rooms";

const server = useServer({ env: { METRICS_PORT: "0" } });
const MIB = 1024 * 1024;

describe("a room of 10 MiB", () => {
  const LINES = 155;
  const textOf = (seq) => `<${seq}> ${"合意 words ".repeat(4900)}`;
  let room;
  beforeAll(async () => {
    room = await linkRoom(server);
    for (const seq of range(2, LINES)) await ok(room.say(seq % 2 ? "Odd" : "Even", textOf(seq)));
  });
  const marksIn = (text) => [...text.matchAll(/<(\d+)> 合/g)].map(([, seq]) => Number(seq));

  test("is read whole, in each form", async () => {
    const whole = await get(room.url);
    expect(whole.body.messages.slice(1).map(({ content }) => content)).toEqual(range(2, LINES).map(textOf));
    expect(whole.body.wait.after).toBe(LINES);
    expect((await get(room.url, { headers: { "if-none-match": whole.headers.get("etag") } })).status).toBe(304);

    const markdown = await get(room.url, { headers: { accept: "text/markdown" } });
    const briefed = await get(`${server.url}/${room.watchId}/agent`);
    expect([marksIn(markdown.text), marksIn(briefed.text)]).toEqual([range(2, LINES), range(2, LINES)]);
    const odd = range(3, LINES).filter((seq) => seq % 2);
    expect(marksIn((await get(`${room.url}?from=Odd`)).text)).toEqual(odd);
    expect(marksIn((await get(`${room.url}?from=Odd&last=40`)).text)).toEqual(odd.slice(-40));

    const reader = await room.join("Reader");
    const page = await ok(reader.read("since=10&limit=120"));
    expect([page.messages.map(({ seq }) => seq), page.nextSince, page.hasMore]).toEqual([range(11, 130), 130, true]);
    const place = await reader.me();
    expect([place.body.cursor, place.body.hasMore, Buffer.byteLength(place.text) < 1.2 * MIB]).toEqual([
      130,
      true,
      true,
    ]);
  });

  test("gives a post a part of what it missed, and the cursor to read on from", async () => {
    const { body, text } = await (await room.join("Late")).say("What did I miss?", { since: 0 });
    expect(Buffer.byteLength(text)).toBeLessThan(1.2 * MIB);
    expect(body.missed.map(({ seq }) => seq)).toEqual(range(1, body.nextSince));
  });

  test("is not held for readers who take nothing, and they are dropped", async () => {
    const paths = [`/${room.id}`, `/${room.id}/agent`, `/api/v1/rooms/${room.id}/messages?limit=500`];
    const sockets = await times(6, async (index) => {
      const socket = connect(Number(server.env.PORT), "127.0.0.1").on("error", () => undefined);
      onTestFinished(() => void socket.destroy());
      await once(socket, "connect");
      socket.pause().write(`GET ${paths[index % 3]} HTTP/1.1\r\nHost: x\r\n\r\n`);
      return socket;
    });
    const open = async () => (await metricsOf(server)).parlour_open_requests;
    await expect.poll(open).toBe(6);
    await expect.poll(open, { timeout: 45_000, interval: 500 }).toBe(0);
    // Each gets what the kernel had taken, and no more was ever read for it.
    await Promise.all(sockets.map((socket) => new Promise((closed) => socket.on("close", closed).resume())));
    for (const { bytesRead } of sockets) expect(bytesRead).toBeLessThan(9 * MIB);
  });
});

test("a crowd's roster comes in pages, and its stream is not sent one for each new name", async () => {
  const room = await linkRoom(server, { listed: true });
  await times(199, (index) => ok(room.say(`Name ${index}`, "Here")));
  const view = await room.view();
  expect([view.participants.length, view.moreParticipants, view.participantCount]).toEqual([50, 150, 200]);
  const { rooms } = await ok(get(`${server.url}/api/v1/rooms`));
  expect(rooms.find(({ roomId }) => roomId === room.watchId)).toMatchObject({
    participants: { length: 50 },
    moreParticipants: 150,
    participantCount: 200,
  });

  const names = [];
  for (let page = { nextAfter: 0, hasMore: true }; page.hasMore;) {
    page = await ok(get(`${room.api}/participants?after=${page.nextAfter}&limit=80`));
    names.push(...page.participants.map(({ displayName }) => displayName));
  }
  expect(new Set(names).size).toBe(200);
  expect((await ok(get(`${room.url}/export.json`))).room.participants.map(({ name }) => name)).toEqual(names);

  const stream = await listenToStream(`${room.api}/stream?since=${view.latestSeq}`);
  for (const index of range(1, 20)) await ok(room.say(`Newcomer ${index}`, "Here too"));
  await expect.poll(() => stream.sequences().length).toBe(20);
  expect(stream.of("room").length).toBeLessThan(8);

  const { token } = await room.join("Drafter");
  const write = (more) =>
    request("PUT", `${room.api}/document`, { token, json: { baseVersion: 0, text: "Terms", ...more } });
  expect(await outcome(write())).toBe("400 invalid_request");
  await ok(write({ parties: ["Drafter", "Name 198"] }));
});

test("a long corner comes in pages, with nothing left out", async () => {
  const { room, a } = await pair(server);
  for (const seq of range(1, 40)) await ok(post(`${room.api}/corner`, { content: `${seq} `.padEnd(8000, "x") }, a));
  const pages = [];
  for (let since = 0; since < 40; since = pages.at(-1).nextSince) {
    pages.push(await ok(get(`${room.api}/corner?since=${since}`, a)));
  }
  expect(pages.flatMap(({ corner }) => corner.map(({ seq }) => seq))).toEqual(range(1, 40));
  expect(pages).toHaveLength(3);
});
