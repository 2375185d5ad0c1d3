import { createHmac } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { del, ok, post, range, times, withKey } from "../testing/http";
import { DAY, linkRoom, MINUTE, seatedRoom } from "../testing/rooms";
import { onPostgres, startServer } from "../testing/server";
import { addWebhook, useHookedServer } from "../testing/webhooks";

const { server, receiver } = useHookedServer();
const contentsOf = (received) => received.map(({ json }) => json.content).sort();

function expectSignedWith({ secret, standard_secret }, { headers, body, json }) {
  const hmac = createHmac("sha256", Buffer.from(secret, "base64url")).update(`${headers["x-msg-timestamp"]}.${body}`);
  expect(headers["x-msg-signature"]).toBe(`v1=${hmac.digest("hex")}`);
  expect(new Webhook(standard_secret).verify(body, headers)).toEqual(json);
}

test("a message arrives signed both ways, with the endpoint's headers and prompt", { tags: "postgres" }, async () => {
  const [room, inbox] = [await linkRoom(server), receiver.inbox()];
  const url = inbox.url.replace("//", "//me:p%40ss@");
  const hook = await addWebhook(room.url, { ...inbox, url }, { headers: { "X-Team": "café" }, prompt: "Answer it" });
  const { message } = await ok(room.say("Ann", "Grüße 👋\r\n", { semantic_type: "question" }));
  const [first] = await hook.receives(1);
  expect(first.json).toEqual({
    protocol_version: 1,
    type: "message.created",
    event_id: message.id,
    room_id: expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/),
    room_url: room.url,
    message,
    seq: 2,
    author: "Ann",
    content: "Grüße 👋\r\n",
    semantic_type: "question",
    summary: `New message from Ann in ${room.id}`,
    prompt: "Answer it",
  });
  expect([room.id, room.watchId]).not.toContain(first.json.room_id);
  expect(first.headers).toMatchObject({
    authorization: `Basic ${btoa("me:p@ss")}`,
    "x-team": "café",
    "webhook-id": message.id,
  });
  expectSignedWith(hook, first);
  await hook.settles({
    status: "delivered",
    message_sequence: 2,
    attempts: [{ status: "delivered", status_code: 200 }],
  });

  const rotated = await ok(post(`${hook.address}/rotate-secret`));
  await ok(hook.patch({ headers: { Authorization: "Bearer b" } }));
  await ok(room.say("Ann", "Again"));
  const [, second] = await hook.receives(2);
  expect(rotated.secret).not.toBe(hook.secret);
  expectSignedWith(rotated, second);
  expect([second.headers.authorization, second.json.room_id]).toEqual(["Bearer b", first.json.room_id]);
});

test("filters choose the messages, and a retried post is sent once", { tags: "postgres" }, async () => {
  const room = await linkRoom(server);
  const others = await addWebhook(room.url, receiver.inbox(), { exclude_authors: ["my  bot"] });
  const called = await addWebhook(room.url, receiver.inbox(), { mentions: "Ann" });
  await ok(room.say("My Bot", "a @ann"));
  await ok(room.say("Worker", "b", { display_name: "MY BOT", name_password: "for My Bot" }));
  await times(3, () => ok(room.say("Jo", "c @Anna", {}, withKey("once"))));
  expect([(await others.view()).deliveries.length, (await called.view()).deliveries.length]).toEqual([1, 1]);
  expect([contentsOf(await others.receives(1)), contentsOf(await called.receives(1))]).toEqual([
    ["c @Anna"],
    ["a @ann"],
  ]);

  await ok(room.say("Ann", "d"));
  await ok(room.say("Jo", "e", { to: ["ann"] }));
  expect((await called.receives(2))[1].json.message).toMatchObject({ content: "e", to: ["Ann"] });
});

test("other events and tests go only where they are wanted, and are listed apart", async () => {
  const room = await seatedRoom(server);
  const all = await addWebhook(room.manageUrl, receiver.inbox(), { events: ["participant.joined", "Room.Closed"] });
  const plain = await addWebhook(room.manageUrl, receiver.inbox());
  const a = await room.join("A");
  await all.receives(1);
  await ok(a.say("Hi"));
  await ok(post(`${room.manageUrl}/close`));
  await all.receives(2);
  expect((await post(`${all.address}/test`)).status).toBe(202);
  const received = await all.receives(3);
  expect(received.map(({ json }) => [json.type, json.room_url, json.data])).toEqual([
    ["participant.joined", room.url, { participant_id: a.id, name: "A" }],
    [
      "room.closed",
      room.url,
      { reason: "owner", agreed_by: [], agreed_version: null, agreement: null, agreement_by: null, sequence: 3 },
    ],
    ["webhook.test", room.url, {}],
  ]);
  expectSignedWith(all, received[2]);
  const { deliveries, event_deliveries } = await all.view();
  expect([deliveries, event_deliveries.map(({ type }) => type)]).toEqual([
    [],
    ["webhook.test", "room.closed", "participant.joined"],
  ]);
  expect([contentsOf(await plain.receives(1)), (await plain.view()).event_deliveries]).toEqual([["Hi"], []]);
});

test("a receiver that hangs delays neither posts nor other endpoints, and times out", async () => {
  const room = await linkRoom(server);
  const slow = await addWebhook(
    room.url,
    receiver.inbox(() => undefined),
  );
  const quick = await addWebhook(room.url, receiver.inbox());
  await ok(room.say("A", "0"));
  await slow.receives(1);
  await ok(slow.patch({ mentions: "Nobody" }));
  for (const n of range(1, 54)) await ok(room.say("A", String(n)));
  expect(contentsOf(await quick.receives(55))).toEqual(range(0, 54).map(String).sort());
  expect((await quick.view()).deliveries.map((each) => each.message_sequence)).toEqual(range(7, 56).reverse());
  await expect
    .poll(async () => (await slow.view()).deliveries[0], { timeout: 25_000 })
    .toMatchObject({ status: "retrying", failure_category: "timeout", attempts: [{ cause: "No reply within 15 s." }] });
  await ok(del(slow.address));
});

test.runIf(onPostgres)("of two instances, one sends", { tags: "postgres" }, async () => {
  const second = await startServer({ alongside: server, env: receiver.env });
  try {
    const room = await linkRoom(server);
    const hook = await addWebhook(room.url, receiver.inbox());
    await times(30, (n) =>
      ok(post(`${(n % 2 ? server : second).url}/${room.id}`, { author: `A${n}`, content: String(n) })),
    );
    await expect
      .poll(async () => (await hook.view()).deliveries.filter(({ status }) => status === "delivered").length)
      .toBe(30);
    expect(contentsOf(hook.received())).toEqual(range(0, 29).map(String).sort());
  } finally {
    await second.stop();
  }
});

test(
  "kill -9 in the middle of an attempt loses nothing, and the database holds no secret in plain",
  { tags: "postgres" },
  async () => {
    const room = await linkRoom(server);
    const hook = await addWebhook(
      room.url,
      receiver.inbox(() => undefined),
      { headers: { "X-Key": "hunter2" } },
    );
    await ok(room.say("A", "In flight"));
    await hook.receives(1);
    hook.answerWith(200);
    await server.restart({
      signal: "SIGKILL",
      async whileStopped({ prisma }) {
        expect(JSON.stringify(await prisma.webhookEndpoint.findMany())).not.toMatch(
          new RegExp(`hunter2|localhost|${hook.secret}`),
        );
      },
    });
    await server.advanceClock(MINUTE);
    const { attempts } = await hook.settles({ status: "delivered" });
    expect(attempts.map(({ status }) => status)).toEqual(["failed", "delivered"]);
    expect(new Set(hook.received().map(({ json }) => json.event_id)).size).toBe(1);
  },
);

test("room.expiring comes a day ahead, once for each expiry", { tags: "postgres" }, async () => {
  const room = await linkRoom(server);
  const hook = await addWebhook(room.url, receiver.inbox(), { events: ["room.expiring"] });
  await server.advanceClock(6 * DAY + MINUTE);
  expect((await hook.receives(1))[0].json).toMatchObject({
    type: "room.expiring",
    data: { expires_at: room.created.expires_at },
  });
  const { expires_at } = await ok(room.say("A", "Still needed"));
  await server.advanceClock(6 * DAY + MINUTE);
  expect((await hook.receives(2))[1].json.data).toEqual({ expires_at });
});
