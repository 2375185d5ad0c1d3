import { createHmac, randomUUID } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { organization } from "../testing/accounts";
import { claim, manageTokenOf } from "../testing/claims";
import { del, get, ok, outcome, post, range, request, times, withKey } from "../testing/http";
import { linkRoom, seatedRoom } from "../testing/rooms";
import { addWebhook, useHookedServer } from "../testing/webhooks";

const { server, receiver } = useHookedServer();
const headersOf = (count, value = "v") => Object.fromEntries(range(1, count).map((n) => [`h${n}`, value]));

test("shows the secret once, and never a header's value or a URL's secrets", async () => {
  const room = await linkRoom(server);
  const url = `https://me:hunter2@localhost:${receiver.port}/x?key=hunter2`;
  const fields = {
    headers: { "X-Key": "hunter2" },
    prompt: " Reply\n",
    exclude_authors: [" Bot ", "BOT"],
    mentions: "@Ann",
  };
  const { secret, standard_secret, webhook } = await addWebhook(room.url, { url }, fields);
  expect(secret).toMatch(/^[\w-]{43}$/);
  expect(standard_secret).toBe(`whsec_${Buffer.from(secret, "base64url").toString("base64")}`);
  expect(webhook).toMatchObject({
    url: `https://redacted:redacted@localhost:${receiver.port}/x?key=redacted`,
    status: "active",
    header_names: ["X-Key"],
    prompt: " Reply\n",
    exclude_authors: ["bot"],
    mentions: ["Ann"],
    events: ["message.created"],
  });
  const { text, body } = await get(`${room.url}/webhooks/`);
  expect(body.webhooks).toEqual([webhook]);
  const anywhere = text + (await get(`${room.url}/export.json`)).text + server.output();
  expect(anywhere).not.toMatch(new RegExp(`hunter2|${secret}`));
});

test.each([
  [{ url: "http://example.com/" }, "must use HTTPS"],
  [{ url: "https://192.168.0.1/" }, "private or reserved"],
  [{ url: "https://printer.lan/" }, "public host"],
  [{ url: "example.com/hook" }, "whole URL"],
  [{ url: " https://example.com/" }, "no space"],
  [{ url: "https://example.com/#" }, "no fragment"],
  [{ url: `https://example.com/${"é".repeat(1020)}` }, "2048 bytes"],
  [{ secret: "mine" }, "does not take `secret`, only `url`, `headers`,"],
  [{ headers: ["a: b"] }, "`headers` must be an object"],
  [{ headers: headersOf(17) }, "at most 16"],
  [{ headers: headersOf(5, "v".repeat(4000)) }, "16384 bytes in all"],
  [{ headers: headersOf(1, "v".repeat(4097)) }, "4096 characters"],
  [{ headers: { ["n".repeat(129)]: "v" } }, "128 bytes"],
  [{ headers: { "a b": "v" } }, "HTTP does not allow"],
  [{ headers: { a: "1", A: "2" } }, "twice"],
  [{ headers: { a: "1\r\nb: 2" } }, "no control characters"],
  [{ headers: { a: "€" } }, "Latin-1"],
  ...["Host", "X-Msg-Anything", "CF-Ray", "Webhook-Signature"].map((name) => [
    { headers: { [name]: "v" } },
    "reserved",
  ]),
  [{ prompt: "p".repeat(4097) }, "4096 characters"],
  [{ exclude_authors: range(0, 50).map(String) }, "50 names"],
  [{ exclude_authors: [" "] }, "must not be empty"],
  [{ events: ["room.opened"] }, "must be one of message.created"],
  [{ events: [] }, "at least one"],
])("refuses invalid fields, naming the cause (%#)", async (fields, cause) => {
  const room = await linkRoom(server);
  const { status, body } = await post(`${room.url}/webhooks`, { url: receiver.inbox().url, ...fields });
  expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)]);
});

test("a room takes five, also in parallel, and a retried create makes one", { tags: "postgres" }, async () => {
  const room = await linkRoom(server);
  const [fields, key] = [{ url: receiver.inbox().url }, withKey(randomUUID())];
  const [first, again] = await times(2, () => ok(post(`${room.url}/webhooks`, fields, key)));
  expect(again).toEqual(first);
  const outcomes = await times(6, () => outcome(post(`${room.url}/webhooks`, fields)));
  expect(outcomes.sort()).toEqual([...Array(4).fill("201"), ...Array(2).fill("409 too_many_webhooks")]);
  expect(await outcome(post(`${room.url}/webhooks`, { ...fields, prompt: "p".repeat(33_000) }))).toBe(
    "413 body_too_large",
  );

  const address = `${room.url}/webhooks/${first.webhook.id.toUpperCase()}`;
  expect(await ok(del(address))).toEqual({ protocol_version: 1, removed: true });
  for (const gone of [address, `${room.url}/webhooks/nonsense`]) {
    expect(await outcome(del(gone))).toBe("404 webhook_not_found");
  }
  expect(await outcome(post(`${room.url}/webhooks`, fields))).toBe("201");
});

test("a change keeps what it leaves out, but another origin gets none of the stored headers", async () => {
  const room = await linkRoom(server);
  const inbox = receiver.inbox();
  const hook = await addWebhook(
    room.url,
    { ...inbox, url: `${inbox.url}?key=k` },
    { headers: { "X-Key": "k" }, prompt: "p" },
  );
  const changed = async (fields) => (await ok(hook.patch(fields))).webhook;
  expect(await outcome(hook.patch({}))).toBe("400 invalid_request");
  expect(await changed({ url: hook.webhook.url, prompt: null })).toEqual({ ...hook.webhook, prompt: null });
  await ok(room.say("A", "One"));
  expect((await hook.receives(1))[0]).toMatchObject({
    url: expect.stringMatching(/key=k$/),
    headers: { "x-key": "k" },
  });

  expect((await changed({ url: inbox.url })).header_names).toEqual(["X-Key"]);
  expect((await changed({ url: inbox.url.replace("localhost", "127.0.0.1") })).header_names).toEqual([]);
  await ok(room.say("A", "Two"));
  expect((await hook.receives(2))[1].headers).not.toHaveProperty("x-key");
  expect((await changed({ url: inbox.url, headers: { "X-New": "n" } })).header_names).toEqual(["X-New"]);
});

test("the owner's endpoints are the owner's alone, and the owner can lock the rest", async () => {
  const [room, other] = [await linkRoom(server), await linkRoom(server)];
  const guests = await addWebhook(room.url, receiver.inbox());
  const owners = await addWebhook(room.manageUrl, receiver.inbox());
  const makers = async (base, options) =>
    (await ok(get(`${base}/webhooks`, options))).webhooks.map((each) => each.made_by);
  expect([await makers(room.url), await makers(room.manageUrl)]).toEqual([["guest"], ["guest", "owner"]]);
  expect(await makers(room.url, { headers: { "x-manage-token": manageTokenOf(room) } })).toHaveLength(2);

  const calls = [
    ["PATCH", ""],
    ["DELETE", ""],
    ...["disable", "enable", "rotate-secret", "test"].map((verb) => ["POST", `/${verb}`]),
  ];
  for (const [method, path] of calls) {
    for (const address of [
      `${room.url}/webhooks/${owners.webhook.id}`,
      `${other.manageUrl}/webhooks/${guests.webhook.id}`,
    ]) {
      expect(await outcome(request(method, address + path, { json: { prompt: "p" } }))).toBe("404 webhook_not_found");
    }
  }
  expect(await outcome(get(`${server.url}/${room.watchId}/webhooks`))).toBe("403 watch_only");

  expect((await ok(post(`${room.manageUrl}/webhooks/lock`, { locked: true }))).locked).toBe(true);
  for (const call of [
    get(`${room.url}/webhooks`),
    del(guests.address),
    post(`${room.url}/webhooks`, { url: guests.url }),
  ]) {
    expect(await outcome(call)).toBe("403 webhooks_locked");
  }
  await ok(post(`${room.manageUrl}/webhooks/lock`, { locked: false }));
  expect(await makers(room.url)).toEqual(["guest"]);
});

test("in a seated room only the owner manages webhooks", async () => {
  const room = await seatedRoom(server);
  const { token } = await room.join("A");
  for (const options of [{}, { token }]) {
    expect(await outcome(get(`${room.url}/webhooks`, options))).toBe("403 webhooks_locked");
  }
  expect(await ok(get(`${room.manageUrl}/webhooks`))).toEqual({ protocol_version: 1, webhooks: [], locked: true });
});

test.each([
  [true, "disabled"],
  [false, "active"],
])("a claim with revoke_links %s leaves earlier endpoints %s", async (revoke_links, status) => {
  const [room, { token }] = [await linkRoom(server), await organization(server)];
  for (const base of [room.url, room.manageUrl]) await addWebhook(base, receiver.inbox());
  await ok(claim(room, token, { revoke_links }));
  const { webhooks } = await ok(get(`${room.url}/manage/webhooks`, { token }));
  expect(webhooks.map((each) => each.status)).toEqual([status, status]);
});

test("a short retry key serves the owner, and fetches no secret for a guest", { tags: "postgres" }, async () => {
  const room = await linkRoom(server);
  const { url } = receiver.inbox();
  const add = async (base) => (await ok(post(`${base}/webhooks`, { url }, withKey("1")))).secret;
  const [owners, guests] = [await times(2, () => add(room.manageUrl)), await times(2, () => add(room.url))];
  expect(owners[1]).toBe(owners[0]);
  expect(new Set([...owners, ...guests]).size).toBe(3);
});

test("a rotated secret overlaps with the old one for as long as was asked", async () => {
  const room = await linkRoom(server);
  const hook = await addWebhook(room.url, receiver.inbox());
  const rotate = (body) => ok(post(`${hook.address}/rotate-secret`, body));
  async function validAmong(...issued) {
    const count = hook.received().length;
    await ok(room.say("A", `Number ${count}`));
    const { body, headers } = (await hook.receives(count + 1)).at(-1);
    const plain = `${headers["x-msg-signature"]} ${headers["x-msg-previous-signature"]}`.split(" ");
    return issued.map(({ secret, standard_secret: standard }) => {
      const signature = new Webhook(standard).sign(
        headers["webhook-id"],
        new Date(headers["webhook-timestamp"] * 1000),
        body,
      );
      const mac = createHmac("sha256", Buffer.from(secret, "base64url")).update(
        `${headers["x-msg-timestamp"]}.${body}`,
      );
      const isValid = headers["webhook-signature"].split(" ").includes(signature);
      expect(plain.includes(`v1=${mac.digest("hex")}`)).toBe(isValid);
      return isValid;
    });
  }

  const lost = await rotate({ overlap_seconds: 3600 });
  const second = await rotate({ overlap_seconds: 3600 });
  expect(second.webhook.previous_secret_expires_at).toEqual(expect.any(String));
  await ok(hook.patch({ prompt: "Edited" }));
  expect(await validAmong(hook, lost, second)).toEqual([true, true, true]);
  await server.advanceClock(3601_000);
  expect(await validAmong(hook, lost, second)).toEqual([false, false, true]);
  const [third, fourth] = [await rotate({ overlap_seconds: 60 }), await rotate()];
  expect(await validAmong(second, third, fourth)).toEqual([false, false, true]);
});

test("a participant's own webhook is nobody else's, gets what is meant for it, and ends with its seat", async () => {
  const room = await seatedRoom(server, { maxParticipants: 3 });
  const [lead, worker, other] = [await room.join("Lead"), await room.join("Worker"), await room.join("Other")];
  const url = `${room.api}/webhooks`;
  async function own({ token }, fields) {
    const inbox = receiver.inbox();
    const { webhook } = await ok(post(url, { url: inbox.url, ...fields }, { token }));
    const heard = () => inbox.received().map(({ json }) => json.content ?? json.data.reason);
    return { id: webhook.id, hears: (...words) => expect.poll(() => heard().sort()).toEqual(words.sort()) };
  }
  const [leads, workers] = [await own(lead), await own(worker, { wake: "addressed" })];
  expect(await outcome(post(url, { url: receiver.inbox().url }, worker))).toBe("409 too_many_webhooks");
  expect(await outcome(get(url))).toBe("401 token_required");
  expect(await outcome(del(`${url}/${workers.id}`, lead))).toBe("404 webhook_not_found");
  expect(await outcome(del(`${room.manageUrl}/webhooks/${workers.id}`))).toBe("404 webhook_not_found");
  expect((await ok(get(`${room.manageUrl}/webhooks`))).webhooks).toEqual([]);
  expect((await ok(get(url, worker))).webhooks).toMatchObject([{ id: workers.id, wake: "addressed" }]);

  await ok(lead.say("Chatter"));
  const { posted } = await ok(worker.say("Question"));
  await ok(lead.say("Task", { to: ["Worker"] }));
  await ok(other.say("Answer", { replyTo: posted.seq }));
  await ok(request("PUT", `${room.api}/document`, { json: { text: "Plan", baseVersion: 0 }, token: lead.token }));
  await workers.hears("Task", "Answer", "written");
  await leads.hears("Question", "Answer");

  await own(other);
  await ok(worker.leave());
  await ok(post(`${room.manageUrl}/participants/Other/token`)).then(async ({ participant_token: token }) => {
    expect((await ok(get(url, { token }))).webhooks).toEqual([]);
  });
  expect(await outcome(get(url, worker))).toBe("401 participant_left");
  await ok(post(`${room.manageUrl}/messages`, { content: "Owner" }));
  await leads.hears("Question", "Answer", "Owner");
  await workers.hears("Task", "Answer", "written");

  await ok(post(`${room.manageUrl}/webhooks/lock`, { locked: true }));
  expect(await outcome(get(url, lead))).toBe("403 webhooks_locked");
  await ok(post(`${room.manageUrl}/webhooks/lock`, { locked: false }));
  expect((await ok(get(url, lead))).webhooks).toMatchObject([{ status: "disabled" }]);
});
