import { EventSource } from "eventsource";
import { expect, onTestFinished, test } from "vitest";
import { browser } from "../testing/accounts";
import { del, ok, outcome, post, range, times } from "../testing/http";
import { metricsOf } from "../testing/metrics";
import { linkRoom, useServer } from "../testing/rooms";
import { deal } from "../testing/signers";

const server = useServer({ env: { METRICS_PORT: "0" } });

/** Subscribes as a page does, and keeps what it is sent. */
async function follow(input, seatKey) {
  const url = `${server.url}/api/trpc/screen.follow?input=${encodeURIComponent(JSON.stringify(input))}`;
  const headers = seatKey ? { "x-parlour-token": seatKey } : {};
  const source = new EventSource(url, { fetch: (to, init) => fetch(to, { ...init, headers }) });
  onTestFinished(() => source.close());
  const page = { source, news: [], reason: undefined };
  source.addEventListener("message", ({ data }) => page.news.push(JSON.parse(data)));
  source.addEventListener("refused", ({ data }) => (page.reason = JSON.parse(data).data.reason));
  await expect.poll(() => page.news.length).toBeGreaterThan(0);
  return Object.assign(page, {
    seqs: () => page.news.flatMap(({ lines }) => lines.map(({ seq }) => seq)),
    states: () => page.news.flatMap(({ state }) => state ?? []),
  });
}

const keyOf = ({ person }) => person.seatUrl.split("/").at(-1);

test("a page gets each line once from its cursor, and a watcher never gets the room's id", async () => {
  const room = await linkRoom(server);
  await times(6, (index) => ok(room.say("Opener", `${index} ${room.id} ${"x".repeat(60_000)}`)));
  const watcher = await follow({ as: "reader", roomId: room.watchId, since: 2 });
  await ok(room.say("Opener", "Live"));

  await expect.poll(watcher.seqs).toEqual(range(3, 8));
  expect(JSON.stringify(watcher.news)).not.toContain(room.id);
  watcher.source.close();
  await expect.poll(async () => (await metricsOf(server)).parlour_readers).toBe(0);
});

test("a corner's lines reach its own seat once, and nobody else hears of them", async () => {
  const { room, seller, buyer } = await deal(server);
  const own = await follow({ as: "seat" }, keyOf(buyer));
  const others = [await follow({ as: "seat" }, keyOf(seller)), await follow({ as: "reader", roomId: room.id })];
  for (const content of ["Zebra one", "Zebra two"])
    await ok(post(`${room.api}/corner`, { content }, { token: buyer.token }));
  await ok(post(`${room.api}/messages`, { content: "For all" }, { token: seller.token }));
  const { latestSeq } = await room.view();

  for (const page of [own, ...others]) await expect.poll(page.seqs).toContain(latestSeq);
  const corner = own.states().flatMap(({ seats }) => seats[0].corner.map(({ content }) => content));
  expect(corner).toEqual(["Zebra one", "Zebra two"]);
  expect(JSON.stringify(others.map(({ news }) => news))).not.toContain("Zebra");
});

test("a closed room is still followed, and its owner is told that it was deleted", async () => {
  const room = await linkRoom(server);
  const owner = await follow({ as: "reader", roomId: room.id, manageToken: room.manageUrl.split("/").at(-1) });
  await ok(post(`${room.manageUrl}/close`));
  await expect.poll(() => owner.states().at(-1).room.status).toBe("closed");
  await ok(del(room.manageUrl));
  await expect.poll(() => owner.reason).toBe("room_deleted");
});

test("a poll waits for a change that adds no line, and refuses a cursor that is ahead", async () => {
  const { room, buyer } = await deal(server);
  const read = (input) =>
    browser(server).query("screen.read", { as: "seat", ...input }, { "x-parlour-token": keyOf(buyer) });
  const { state, lines } = await ok(read());
  const waiting = read({ stamp: state.stamp, since: lines.at(-1).seq, wait: 25 });
  await ok(post(`${room.api}/corner`, { content: "May I?" }, { token: buyer.token }));

  expect(await ok(waiting)).toMatchObject({ lines: [], state: { seats: [{ corner: [{ content: "May I?" }] }] } });
  expect(await outcome(read({ since: 999 }))).toMatch(/ cursor_ahead$/);
});
