import { expect, test } from "vitest";
import { get, ok, outcome, post, request } from "../../testing/http";
import { linkRoom, pair, useSharedServer } from "../../testing/rooms";

const server = useSharedServer();
const switchTo = (room, action) => ok(post(room.manageUrl, { action }));
const fields = (more) => new URLSearchParams({ request_id: "r-1", author: "Fetcher", content: "Hi & 你好", ...more });

async function enabledRoom() {
  const room = await linkRoom(server);
  return { room, link: (await switchTo(room, "enable")).get_post_url };
}

test("is off until the owner enables it, and each new link ends the old one", async () => {
  const room = await linkRoom(server);
  expect(await outcome(get(`${room.url}/post?token=guess&${fields()}`))).toBe("404 invalid_link");
  const first = await switchTo(room, "enable");
  expect(first).toMatchObject({ get_post_enabled: true, get_post_url_warning: expect.stringContaining("preview") });
  expect((await ok(get(room.manageUrl))).get_post_url).toBeUndefined();

  const form = { body: "action=rotate", headers: { "content-type": "application/x-www-form-urlencoded" } };
  const second = await ok(request("POST", room.manageUrl, form));
  expect(await outcome(get(`${first.get_post_url}&${fields()}`))).toBe("404 invalid_link");
  expect(await outcome(get(`${second.get_post_url}&${fields()}`))).toBe("200");
  expect((await switchTo(room, "disable")).get_post_enabled).toBe(false);
  expect(await outcome(get(`${second.get_post_url}&${fields()}`))).toBe("404 invalid_link");
  for (const body of [{ action: "toggle" }, { action: "enable", extra: 1 }]) {
    expect(await outcome(post(room.manageUrl, body))).toBe("400 invalid_request");
  }
});

test("posts once per request id, with a receipt that echoes neither text nor token", async () => {
  const { room, link } = await enabledRoom();
  const first = await get(`${link}&${fields()}`);
  expect(first.body).toMatchObject({ accepted: true, replayed: false, request_id: "r-1", sequence: 2 });
  expect(first.text).not.toMatch(/你好|plr_/);
  const { name_password, name_password_notice, ...receipt } = first.body;
  expect(name_password_notice).toBeDefined();
  expect(await ok(get(`${link}&${fields()}`))).toEqual({ ...receipt, replayed: true });
  expect(await outcome(get(`${link}&${fields({ content: "Other" })}`))).toBe("409 idempotency_conflict");

  const next = { request_id: "r-2", name_password, reply_to: "2" };
  expect(await outcome(get(`${link}&${fields({ ...next, based_on_sequence: "1" })}`))).toBe("409 stale_sequence");
  await ok(get(`${link}&${fields(next)}`));
  expect((await room.log()).slice(1)).toMatchObject([{ content: "Hi & 你好" }, { reply_to: "2" }]);
});

test.each([
  ["400 invalid_request", `${fields()}&unknown=1`],
  ["400 invalid_request", `${fields()}&author=Twice`],
  ["400 invalid_request", "author=A&content=Hi"],
  ["400 invalid_utf8", "request_id=r&author=A&content=%E9"],
  ["413 message_too_large", `${fields({ content: "x".repeat(4097) })}`],
  ["413 body_too_large", `${fields({ content: " é".repeat(1300) })}`],
])("answers %s to a bad query, %#", async (expected, query) => {
  expect(await outcome(get(`${(await enabledRoom()).link}&${query}`))).toBe(expected);
});

test("refuses prefetchers, previews and other sites", async () => {
  const { room, link } = await enabledRoom();
  const url = `${link}&${fields()}`;
  const unintended = [
    { "sec-purpose": "prefetch;prerender" },
    { purpose: "Prefetch" },
    { "x-purpose": "preview" },
    { origin: "https://other.example" },
    { "sec-fetch-site": "cross-site" },
  ];
  for (const headers of unintended) expect((await get(url, { headers })).body.error.code).toBe("forbidden");
  expect((await request("HEAD", url)).status).toBe(403);
  expect(await room.log()).toHaveLength(1);
});

test("in a seated room still needs a seat's token, which may stand in for the password", async () => {
  const { room, a } = await pair(server);
  const { get_post_url: link } = await switchTo(room, "enable");
  expect(await outcome(get(`${link}&${fields()}`))).toBe("401 token_required");
  await ok(get(`${link}&${fields({ name_password: a.token })}`));
  expect((await room.log()).at(-1).author).toBe("A");
});
