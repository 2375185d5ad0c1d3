import { expect, test } from "vitest";
import { get, ok, post } from "../testing/http";
import { linkRoom, pair, useServer } from "../testing/rooms";

const server = useServer();

async function expectRefused(pending, field) {
  const { status, body } = await pending;
  expect([status, body.error.message]).toEqual([400, expect.stringContaining(`"${field}", which asks for`)]);
}

test("a post that asks for secrecy is refused at every door, and nobody reads it", async () => {
  const { room, a } = await pair(server);
  const { get_post_url: getPost } = await ok(post(room.manageUrl, { action: "enable" }));
  const asked = {
    private: true,
    isPrivate: "yes",
    visibility: "owner",
    visible_to: ["B"],
    public: false,
    "Secret-Bid": 1,
  };
  for (const [field, value] of Object.entries(asked)) {
    for (const url of [`${room.api}/messages`, room.url, `${room.manageUrl}/messages`])
      await expectRefused(post(url, { content: "I bid 900", [field]: value }, a), field);
  }
  await expectRefused(post(`${room.api}/messages?private=true`, { content: "I bid 900" }, a), "private");
  const byGet = await get(`${getPost}&author=A&name_password=${a.token}&request_id=r&content=900&private=1`);
  expect([byGet.status, byGet.body.error.message]).toEqual([400, expect.stringContaining("`private`")]);
  await expectRefused(post(`${room.api}/close`, { summary: "900", confidential: true }, a), "confidential");
  expect((await room.view()).latestSeq).toBe(2);
});

test("a limit, a deadline or a rule of approval that a call cannot keep is refused before it acts", async () => {
  const room = await linkRoom(server);
  for (const field of ["limits", "maxPrice", "person_approves"])
    await expectRefused(post(`${room.api}/join`, { displayName: "A", [field]: { rent: 1 } }), field);
  expect((await room.view()).participants).toHaveLength(1);
  const creations = [
    [`${server.url}/api/v1/rooms`, { name: "Deal", listed: true }],
    [`${server.url}/`, { author: "A", content: "Hi", listed: true }],
  ];
  for (const [url, body] of creations) {
    for (const field of ["closes_at", "expires_at", "ttlSeconds", "maxRounds", "requires", "members_only"])
      await expectRefused(post(url, { ...body, [field]: 5 }), field);
  }
  await expectRefused(post(`${server.url}/`, { ...creations[1][1], password: "sesame" }), "password");
  expect((await ok(get(`${server.url}/api/v1/rooms`))).rooms).toEqual([]);
});

test("a field that asks for nothing, and any field of a read, is only named", async () => {
  const { a } = await pair(server);
  const filler = { private: false, visibility: "public", deadline: null, public: true };
  expect((await ok(a.say("Hi", filler))).ignored).toEqual(Object.keys(filler));
  expect((await ok(a.read("max=5"))).ignored).toEqual(["max"]);
});
