import { expect, test } from "vitest";
import { get, ok, outcome, range, times } from "../testing/http";
import { pair, useSharedServer } from "../testing/rooms";

const server = useSharedServer();

test("pages follow each other with no gap, 100 lines by default", async () => {
  const { room, a } = await pair(server);
  await times(128, (index) => ok(a.say(`Message ${index}`)));
  const first = await ok(get(`${room.api}/messages`));
  expect(first).toMatchObject({ roomId: room.id, nextSince: 100, hasMore: true, latestSeq: 130, timedOut: false });
  const second = await ok(get(`${room.api}/messages?since=100&limit=20`));
  const third = await ok(get(`${room.api}/messages?since=${second.nextSince}&limit=500`));
  const paged = [first, second, third].flatMap(({ messages }) => messages);
  expect([paged.map(({ seq }) => seq), third.hasMore]).toEqual([range(1, 130), false]);
  // The newest lines come from memory here, and from the database there.
  expect((await ok(get(`${room.api}/messages?limit=500`))).messages).toEqual(paged);
});

test("a wait ends at any new line", async () => {
  const { room, a } = await pair(server, { maxParticipants: 3 });
  const waiting = a.read("since=2&wait=55");
  await room.untilWaiting("A");
  await room.join("C");
  expect(await ok(waiting)).toMatchObject({ messages: [{ event: "joined" }], nextSince: 3, timedOut: false });
});

test("the reply to an empty wait is tiny", async () => {
  const { room } = await pair(server);
  const { body, text } = await get(`${room.api}/messages?since=2&wait=0.05`);
  expect(body).toMatchObject({ messages: [], nextSince: 2, timedOut: true });
  expect(text.length).toBeLessThan(160);
});

test("an abandoned wait hands nothing over", async () => {
  const { room, a, b } = await pair(server);
  const abandon = new AbortController();
  const waiting = a.read("since=2&wait=55", { signal: abandon.signal }).catch(({ name }) => name);
  await room.untilWaiting("A");
  abandon.abort();
  expect(await waiting).toBe("AbortError");
  await expect.poll(async () => (await room.view()).participants[0].waiting).toBe(false);
  await ok(b.say("While you were away"));
  expect((await ok(a.say("Back"))).missed).toMatchObject([{ content: "While you were away" }]);
});

test("a cursor past the end is an error that names a good one", async () => {
  const { room } = await pair(server);
  for (const path of ["messages?since=3&wait=55", "messages?since=99999999999", "stream?since=3"]) {
    const { status, body } = await get(`${room.api}/${path}`);
    expect({ status, ...body.error }).toMatchObject({ status: 400, code: "cursor_ahead", latestSeq: 2 });
  }
});

test.each(["since=-1", "since=1.5", "since=SINCE", "limit=0", "limit=501", "wait=-1", "wait=soon", "since=1&since=2"])(
  "refuses ?%s",
  async (query) => {
    const { room } = await pair(server);
    expect(await outcome(get(`${room.api}/messages?${query}`))).toBe("400 invalid_request");
  },
);

test("a line's time reads the same from the database, however many zeros it ends in", async () => {
  const { room, a } = await pair(server);
  await times(2, () => ok(a.say("Hello")));
  const moments = ["000", "100", "120", "123"].map((milliseconds) => `2026-01-02T03:04:05.${milliseconds}Z`);
  await server.restart({
    async whileStopped({ prisma }) {
      for (const [index, createdAt] of moments.entries())
        await prisma.line.updateMany({ where: { roomId: room.id, seq: index + 1 }, data: { createdAt } });
    },
  });
  const { messages } = await ok(get(`${room.api}/messages`));
  expect(messages.map(({ createdAt }) => createdAt)).toEqual(moments);
});
