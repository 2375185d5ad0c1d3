import { createPublicKey, randomUUID } from "node:crypto";
import { jwtVerify } from "jose";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readConfig } from "../platform/config";
import { del, get, ok, outcome, post, times } from "../testing/http";
import { callsWith, sitDown } from "../testing/notice-seats";
import { hasNtfy, pushDevice, startMailServer, startNtfy } from "../testing/notices";
import { startReceiver } from "../testing/receiver";
import { DAY, linkRoom, MINUTE, seatedRoom } from "../testing/rooms";
import { giveUp, startScriptedModel } from "../testing/scripted-model";
import { onPostgres, startServer } from "../testing/server";
import { addWebhook } from "../testing/webhooks";
import { noticesHook } from "./notices-hook";

const HOSTILE = "@everyone <!channel> <https://evil.example|é> ``` *b* & 名";
const NTFY_NAME = `${HOSTILE} =?utf-8?q?x?=`;
const withNtfy = hasNtfy();
if (!withNtfy) console.warn("Skipped the tests against ntfy: put its server on PATH, or name it in TEST_NTFY.");

let server, receiver, mail, model, ntfy, env;
beforeAll(async () => {
  [receiver, mail, model] = await Promise.all([startReceiver(), startMailServer(), startScriptedModel()]);
  ntfy = withNtfy ? await startNtfy() : null;
  const OUTBOUND_ALLOW_HOSTS = [receiver.env.OUTBOUND_ALLOW_HOSTS, ntfy?.host].join();
  env = { ...model.env, ...receiver.env, ...mail.env, OUTBOUND_ALLOW_HOSTS, GUEST_MODEL_TOKENS: "10000000" };
  server = await startServer({ env });
});
afterAll(async () => {
  await server?.stop();
  for (const each of [receiver, mail, model, ntfy]) each?.stop();
});

const sit = (room, displayName, fields) => sitDown({ server, receiver }, room, displayName, fields);

async function seat(settings) {
  const room = await seatedRoom(server, settings);
  return { room, ann: await sit(room, "Ann") };
}

const QUESTION = "Your agent has a question for you.";
const toApprove = (version) => `Version ${version} of the document waits for your approval.`;

describe("what a person is told", () => {
  test("a question, by a push that only their browser can read, and no message", async () => {
    const { room, ann } = await seat({ name: "Rent" });
    const ben = await sit(room, "Ben");
    const [anns, bens] = [await ann.device(), await ben.device()];
    await ok(ben.agent("messages.post", { content: "Hello" }));
    await ann.ask();
    await expect.poll(anns.notes).toEqual([{ title: "Rent", text: QUESTION, link: ann.seatUrl }]);
    expect(bens.notes()).toEqual([]);

    const [{ headers }] = anns.received();
    const [, jwt, publicKey] = /^vapid t=(.+), k=(.+)$/.exec(headers.authorization);
    expect(publicKey).toBe(await ok(ann.page("notices.pushKey")));
    const point = Buffer.from(publicKey, "base64url");
    const [x, y] = [point.toString("base64url", 1, 33), point.toString("base64url", 33)];
    const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
    await jwtVerify(jwt, key, { audience: new URL(anns.url).origin, subject: "mailto:postmaster@example.com" });
    expect(headers).toMatchObject({ "content-encoding": "aes128gcm", ttl: "86400" });
  });

  test("a plain post does not concern the hook, so it keeps its shared commit", () => {
    const room = { closedAt: null, agreedVersion: 1, linksRevokedAt: null };
    const lines = [{ line: { role: "participant" } }];
    expect(noticesHook.concerns({ base: room, room, lines, events: [], participantChanges: new Map() })).toBe(false);
  });

  test("another's version, being the last awaited, and then who agreed", async () => {
    const room = await seatedRoom(server);
    const [ann, ben] = [await sit(room, "Ann", { voice: "person" }), await sit(room, "Ben")];
    const [anns, bens] = [await ann.device(), await ben.device()];
    await ok(ann.page("documents.write", { text: "Mine", baseVersion: 0 }));
    await ann.settled();
    expect(anns.texts()).toEqual([]);
    await ok(ben.agent("documents.write", { text: "Ours", baseVersion: 1 }));
    await expect.poll(anns.texts).toEqual([toApprove(2)]);
    await ann.settled();
    await server.advanceClock(MINUTE);
    await ok(ben.agent("documents.approve", { version: 2 }));
    await expect.poll(anns.texts).toEqual([toApprove(2), toApprove(2)]);
    await ok(ann.page("documents.approve", { version: 2 }));
    const agreed = 'Version 2 of the document is agreed by "Ann" and "Ben".';
    await expect.poll(() => [anns.texts().slice(2), bens.texts()]).toEqual([[agreed], [agreed]]);
  });

  test("who has arrived, and a vote to close that waits on them", async () => {
    const { room, ann } = await seat();
    const anns = await ann.device();
    const ben = await sit(room, "Ben");
    const bens = await ben.device();
    await expect.poll(anns.texts).toEqual(['"Ben" has taken a seat.']);
    await server.advanceClock(MINUTE);
    await ok(ben.agent("rooms.vote", { summary: "A private figure" }));
    await expect
      .poll(() => anns.texts().slice(1))
      .toEqual(['"Ben" voted to close the room. It closes once everyone has voted.']);
    await ben.settled();
    expect(bens.texts()).toEqual([]);
  });

  test.each(["100", "200"])("a closing, where one votes for 100 and the other for %s", async (summary) => {
    const { room, ann } = await seat();
    const [ben, device] = [await sit(room, "Ben"), await ann.device()];
    await server.advanceClock(MINUTE);
    await ok(ann.agent("rooms.vote", { summary: "100" }));
    await ok(ben.agent("rooms.vote", { summary }));
    await expect.poll(device.texts).toEqual(["The room has closed. There is no agreement."]);
  });

  test("that their hosted voice is stuck, with none of its words", async () => {
    const { room, ann } = await seat();
    const device = await (await sit(room, "Hosted", { hosted: { brief: "Pay at most 900." } })).device();
    model.script("Hosted", giveUp("They want more than I may pay."));
    await ok(ann.agent("messages.post", { content: "It costs 1000." }));
    await expect.poll(device.texts).toContain("The talks are stuck: your agent has stopped, and waits for you.");
    expect(device.texts().join()).not.toMatch(/900|may pay/);
  });

  test(
    "many questions make one notice a minute, none once answered, and after twelve one an hour",
    { tags: "postgres" },
    async () => {
      const { ann } = await seat();
      const device = await ann.device();
      const after = async (ms) => {
        await server.advanceClock(ms);
        await ann.settled();
        return device.notes().length;
      };
      await ann.ask();
      expect(await after(0)).toBe(1);
      await times(5, () => ann.ask());
      expect([await after(0), await after(MINUTE), await after(MINUTE)]).toEqual([1, 2, 2]);

      await ann.ask();
      expect(await after(0)).toBe(3);
      const { posted } = await ann.ask();
      await ok(ann.page("corner.tell", { content: "Yes", answers: posted.seq }));
      expect(await after(MINUTE)).toBe(3);

      for (let count = 4; count <= 12; count++) {
        await ann.ask();
        expect(await after(0)).toBe(count);
        await server.advanceClock(MINUTE);
      }
      await ann.ask();
      expect([await after(30 * MINUTE), await after(30 * MINUTE)]).toEqual([12, 13]);
    },
  );
});

describe("a seat's channels", () => {
  test("are its person's alone, are bounded, and leave the room its five", { tags: "postgres" }, async () => {
    const { room, ann } = await seat();
    const ben = await sit(room, "Ben");
    const devices = await times(6, () => ann.device());
    const another = pushDevice(receiver.inbox()).subscription;
    expect(await outcome(ann.page("notices.addPush", another))).toBe("409 too_many_channels");
    await ok(ann.page("notices.addPush", devices[0].subscription));
    const [{ id: channelId }] = await ann.channels();

    expect(await outcome(ann.agent("notices.list"))).toBe("403 seat_page_required");
    expect(await outcome(ann.agent("notices.addPush", another))).toBe("403 seat_page_required");
    expect(await ben.channels()).toEqual([]);
    expect(await outcome(ben.page("notices.test", { channelId }))).toBe("404 channel_not_found");
    await ok(ben.page("notices.remove", { channelId }));
    expect((await ok(get(`${room.manageUrl}/webhooks`))).webhooks).toEqual([]);
    expect(await outcome(del(`${room.manageUrl}/webhooks/${channelId}`))).toBe("404 webhook_not_found");
    await times(5, () => addWebhook(room.manageUrl, receiver.inbox()));
    expect(await ann.channels()).toHaveLength(6);
  });

  test("refuse a host that is not allowed, and keys that cannot be used", async () => {
    const { ann } = await seat();
    const { subscription } = pushDevice(receiver.inbox());
    const endpoint = `${server.url}/push`;
    expect(await outcome(ann.page("notices.addPush", { ...subscription, endpoint }))).toBe("400 destination_refused");
    expect(await outcome(ann.page("notices.addChat", { format: "ntfy", url: endpoint }))).toBe(
      "400 destination_refused",
    );
    const keys = { ...subscription.keys, p256dh: "A".repeat(87) };
    expect(await outcome(ann.page("notices.addPush", { ...subscription, keys }))).toBe("400 invalid_request");
  });

  test("end when the link is replaced, and when the seat is left", async () => {
    const { room, ann } = await seat({ maxParticipants: 3 });
    const [ben, cy] = [await sit(room, "Ben"), await sit(room, "Cy")];
    const [anns, bens, cys] = [await ann.device(), await ben.device(), await cy.device()];
    const { seatUrl } = await ok(ann.page("seats.replaceLink"));
    expect((await ok(callsWith(server, seatUrl.split("/").at(-1), room.id)("notices.list"))).channels).toEqual([]);
    await ok(ben.agent("rooms.leave"));
    await ok(post(`${room.manageUrl}/close`));
    await expect.poll(cys.texts).toHaveLength(1);
    expect([anns.texts(), bens.texts()]).toEqual([[], []]);
  });

  test("keep a failed notice, and the server's keys, through a kill", { tags: "postgres" }, async () => {
    const { ann } = await seat();
    const device = await ann.device();
    device.answerWith(503);
    await ann.ask();
    await expect.poll(ann.channels).toMatchObject([{ problem: "The receiver answered with an error. (503)" }]);
    device.answerWith(201);
    await server.restart({ signal: "SIGKILL" });
    await server.advanceClock(MINUTE);
    await expect.poll(ann.channels).toMatchObject([{ problem: null, isSending: false }]);
    expect(device.texts().at(-1)).toBe(QUESTION);
    expect(new Set(device.received().map(({ headers }) => headers.authorization.split("k=").at(-1))).size).toBe(1);
  });
});

describe("mail", () => {
  // Every test is the same client.
  const newDay = () => server.advanceClock(DAY);
  const newAddress = () => `${randomUUID()}@example.com`;
  const addEmail = (at, address) => at.page("notices.addEmail", { address });
  async function awaitingCode(at, address) {
    const { id: channelId } = (await ok(addEmail(at, ` ${address.toUpperCase()} `))).channels.at(-1);
    await expect.poll(() => mail.mailsTo(address)).toHaveLength(1);
    const confirm = (code) => outcome(at.page("notices.confirmEmail", { channelId, code }));
    return { ...mail.mailsTo(address)[0], confirm };
  }

  test("sends a code and nothing else until it is typed, and only a POST unsubscribes", async () => {
    const [{ ann }, address] = [await seat({ name: "Grüße Bcc: x@example.com" }), newAddress()];
    const { code, body, headers, confirm } = await awaitingCode(ann, address);
    expect(body + headers.subject).not.toMatch(/Bcc|Ann|plr_page/);
    await ann.ask();
    expect(await confirm(code.replace(/./, (digit) => (Number(digit) + 1) % 10))).toBe("400 wrong_code");
    await ann.settled();
    expect(mail.mailsTo(address)).toHaveLength(1);

    expect(await confirm(` ${code.slice(0, 4)} ${code.slice(4)}`)).toBe("200");
    await ann.ask();
    await expect.poll(() => mail.mailsTo(address)).toHaveLength(2);
    const told = mail.mailsTo(address)[1];
    for (const part of [QUESTION, ann.seatUrl, told.unsubscribeUrl]) expect(told.body).toContain(part);
    expect(told.body).not.toContain("private");
    expect(told.headers).toMatchObject({
      from: mail.env.MAIL_FROM,
      "list-unsubscribe-post": "List-Unsubscribe=One-Click",
    });
    expect(told.headers.bcc).toBeUndefined();

    const oneClick = (url) => fetch(url, { method: "POST", body: new URLSearchParams("List-Unsubscribe=One-Click") });
    expect(await (await fetch(told.unsubscribeUrl, { headers: { accept: "text/html" } })).text()).toContain(
      "Stop these",
    );
    expect((await oneClick(told.unsubscribeUrl.slice(0, -1))).status).toBe(404);
    expect(await ann.channels()).toHaveLength(1);
    expect((await oneClick(told.unsubscribeUrl)).status).toBe(200);
    expect(await ann.channels()).toEqual([]);
    expect(server.output()).not.toContain(address);
  });

  test("ends a code after five wrong tries, and leaves alone whoever declines", { tags: "postgres" }, async () => {
    const [{ ann }, address] = [await seat(), newAddress()];
    const { code, confirm, unsubscribeUrl } = await awaitingCode(ann, address);
    await times(5, () => confirm(code === "00000000" ? "00000001" : "00000000"));
    expect(await confirm(code)).toBe("400 wrong_code");
    await fetch(unsubscribeUrl, { method: "POST" });
    await newDay();
    expect(await outcome(addEmail((await seat()).ann, address))).toBe("429 too_many_mails");
  });

  test(
    "bounds codes for an address, a seat and a client, in parallel, and after the room is gone",
    { tags: "postgres" },
    async () => {
      await newDay();
      const other = onPostgres ? await startServer({ env, alongside: server }) : server;
      const seats = await times(5, () => seat());
      const spellings = ["ab", "a.b", "AB", "ab+1", "ab+2"].map((name) => `${name}@example.com`);
      const asked = await times(5, (index) => {
        const { room, ann } = seats[index];
        return outcome(
          callsWith(index % 2 ? other : server, ann.key, room.id)("notices.addEmail", { address: spellings[index] }),
        );
      });
      if (other !== server) await other.stop();
      expect(asked.sort()).toEqual(["200", "200", "200", "429 too_many_mails", "429 too_many_mails"]);
      for (const { room } of seats) await ok(del(room.manageUrl));

      const [{ ann }, { ann: second }] = [await seat(), await seat()];
      expect((await addEmail(ann, "ab@example.com")).body.error.message).toMatch(/^An address/);
      await times(5, () => ok(addEmail(ann, newAddress())));
      expect((await addEmail(ann, newAddress())).body.error.message).toMatch(/^A seat/);
      await times(2, () => ok(addEmail(second, newAddress())));
      expect((await addEmail(second, newAddress())).body.error.message).toMatch(/^One client/);
      await newDay();
      await ok(addEmail(second, newAddress()));
    },
  );

  test("tries again when the mail server is busy, and gives up on an address that it refuses", async () => {
    const [{ ann }, address] = [await seat(), newAddress()];
    mail.atRecipient = "451 Busy";
    await ok(addEmail(ann, address));
    await expect.poll(ann.channels).toMatchObject([{ problem: expect.stringContaining("451") }]);
    mail.atRecipient = null;
    await server.advanceClock(MINUTE);
    await expect.poll(() => mail.mailsTo(address)).toHaveLength(1);
    await ok(addEmail(ann, "nobody@example.com"));
    await expect.poll(async () => (await ann.channels())[1].status).toBe("stopped");
    expect(await outcome(addEmail(ann, "a@example.com\r\nBcc: b@example.com"))).toBe("400 invalid_request");
  });

  test.each([
    [{ MAIL_FROM: "" }, "MAIL_FROM is required with SMTP_URL."],
    [{ SMTP_URL: "" }, "SMTP_URL is required with MAIL_FROM."],
    [{ SMTP_URL: "mail.example.com:587" }, "SMTP_URL must be an smtp or smtps URL"],
    [{ MAIL_FROM: "Parlour" }, "MAIL_FROM must be one address"],
  ])("does not start with %j", (wrong, line) => expect(() => readConfig({ ...mail.env, ...wrong })).toThrow(line));
});

describe("chat", () => {
  test("a seat's notice holds no key and no id of the room", async () => {
    const { room, ann } = await seat();
    const inboxes = { slack: receiver.inbox(), discord: receiver.inbox(204), ntfy: receiver.inbox() };
    for (const [format, { url }] of Object.entries(inboxes)) await ok(ann.page("notices.addChat", { format, url }));
    await ann.ask();
    for (const inbox of Object.values(inboxes)) {
      await expect.poll(inbox.received).toHaveLength(1);
      const [{ url, body }] = inbox.received();
      const sent = decodeURIComponent(url) + body;
      for (const part of [QUESTION, `/notices/seat/${ann.participantId}`]) expect(sent).toContain(part);
      for (const secret of [ann.key, room.id, room.watchId, "private"]) expect(sent).not.toContain(secret);
    }
  });

  test("Slack and Discord get a room's words as text, within their limits", async () => {
    const room = await linkRoom(server, { content: `<!here>${"&".repeat(200)}` });
    const slack = await addWebhook(room.url, receiver.inbox(), { format: "Slack" });
    const discord = await addWebhook(room.url, receiver.inbox(204), { format: "discord" });
    expect(slack.webhook).toMatchObject({ format: "slack", url: `${new URL(slack.url).origin}/redacted` });
    expect(await outcome(slack.patch({ format: "json" }))).toBe("400 invalid_request");
    await ok(slack.patch({ url: slack.webhook.url }));
    await ok(room.say("Eve", `${HOSTILE}\n${room.id} ${"&`😀".repeat(3000)}`));

    const [[{ json: toSlack }], [{ json: toDiscord, url }]] = [await slack.receives(1), await discord.receives(1)];
    const [title, words, link] = toSlack.blocks.map((block) => block.text ?? block.elements[0]);
    expect([title.type, words.type, toSlack.mrkdwn]).toEqual(["plain_text", "plain_text", false]);
    expect(title.text + words.text + toSlack.text).not.toMatch(/[<>]/);
    expect(words.text).toMatch(/^"Eve" wrote: "@everyone &lt;!channel&gt;/);
    expect(words.text.length).toBeLessThanOrEqual(3000);
    expect(link.text).toBe(`<${server.url}/${room.watchId}|Open in Parlour>`);

    expect([toDiscord.allowed_mentions, url.split("?")[1]]).toEqual([{ parse: [] }, "wait=true"]);
    expect(toDiscord.content.split("```")).toEqual([
      "",
      expect.stringContaining("@everyone"),
      `\n<${server.url}/${room.watchId}>`,
    ]);
    expect(toDiscord.content.length).toBeLessThanOrEqual(2000);
    expect(JSON.stringify([toSlack, toDiscord])).not.toContain(room.id);
  });

  test.skipIf(!withNtfy)("a real ntfy shows a seat's notice and a room's events", async () => {
    const { room, ann } = await seat({ name: NTFY_NAME });
    await ok(ann.page("notices.addChat", { format: "ntfy", url: `http://${ntfy.host}/ann/` }));
    const events = ["message.created", "room.closed"];
    await addWebhook(room.manageUrl, { url: `http://${ntfy.host}/room` }, { format: "ntfy", events });
    await ok(ann.agent("messages.post", { content: "😀".repeat(8000) }));
    await ann.ask();
    const click = `${server.url}/notices/seat/${ann.participantId}`;
    await expect
      .poll(() => ntfy.messagesIn("ann"), { interval: 500 })
      .toMatchObject([{ title: NTFY_NAME, message: QUESTION, click }]);
    await ok(post(`${room.manageUrl}/close`));
    const texts = async () => (await ntfy.messagesIn("room")).map(({ message }) => message).sort();
    await expect
      .poll(texts, { interval: 500 })
      .toEqual([`"Ann" wrote: "${"😀".repeat(299)}…"`, "The room has closed. There is no agreement."]);
  });
});
