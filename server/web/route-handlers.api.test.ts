import { expect, test } from "vitest";
import { get, ok, outcome, post } from "../testing/http";
import { listenToStream } from "../testing/listeners";
import { connectMcp } from "../testing/mcp";
import { linkRoom, MINUTE, pair, useServer } from "../testing/rooms";

const server = useServer({ env: { PARLOUR_HOT_CALLS: "off" } });

/** Next names its own headers in every reply's `Vary`. */
const cameThroughNext = ({ headers }) => /\brsc\b/.test(headers.get("vary"));

test("a whole conversation runs through the route handlers alone", async () => {
  const { room, a, b } = await pair(server);
  const stream = await listenToStream(`${room.api}/stream?since=2`);
  const { use } = await connectMcp(server);

  const question = a.say("Friday?", { since: 2, waitForReply: 30 });
  const heard = await get(`${room.api}/messages?since=2&wait=30`);
  expect(heard.body.messages).toMatchObject([{ content: "Friday?" }]);
  await use("post_message", { room_url: room.id, participant_token: b.token, content: "Monday." });
  const answered = await question;
  expect(answered.body).toMatchObject({ missed: [], replies: [{ content: "Monday." }], nextSince: 4 });
  const thanked = await post(`${server.url}/${room.id}`, { content: "Monday it is." }, { token: a.token });
  const listed = await post(`${server.url}/mcp`, { jsonrpc: "2.0", id: 1, method: "tools/list" });
  expect([heard, answered, thanked, listed].map(cameThroughNext)).toEqual([true, true, true, true]);
  await expect
    .poll(() => stream.of("message").map(({ content }) => content))
    .toEqual(["Friday?", "Monday.", "Monday it is."]);

  await server.advanceClock(MINUTE);
  await ok(a.vote({ summary: "Monday" }));
  await ok(b.vote());
  await expect.poll(() => stream.of("closed")).toMatchObject([{ status: "closed", agreement: "Monday" }]);
  await expect.poll(() => stream.source.readyState).toBe(stream.source.CLOSED);
});

test("a door gets the URL as it was sent, and answers HEAD and preflights itself", async () => {
  const { id } = await linkRoom(server);
  const url = `${server.url}/${id}`;
  expect(await outcome(get(`${server.url}/api/v1/rooms?limit=%E9`))).toBe("400 invalid_utf8");
  expect(await outcome(get(`${server.url}/api/v1//rooms`))).toBe("404 route_not_found");
  expect(await outcome(get(`${server.url}/api/v1/rooms/%E9`))).toBe("404 room_not_found");
  expect((await get(`${url}/`, { headers: { "x-parlour-url": server.url } })).body.latest_message).toBe(1);
  expect((await fetch(`${url}/export.md`, { method: "HEAD" })).status).toBe(200);
  const { headers } = await fetch(url, { method: "OPTIONS" });
  expect(headers.get("access-control-allow-methods")).toContain("PUT");
  expect(headers.get("x-request-id")).toBeTruthy();
});
