import { randomUUID } from "node:crypto";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { ok } from "../../testing/http";
import { sitDown } from "../../testing/notice-seats";
import { startMailServer } from "../../testing/notices";
import { DAY, MINUTE, seatedRoom } from "../../testing/rooms";
import { onPostgres, startServer } from "../../testing/server";

let server, mail;
beforeAll(async () => {
  mail = await startMailServer();
  server = await startServer({ env: mail.env });
});
afterEach(() => void Object.assign(mail, { atRecipient: null, afterData: null, dataDelayMs: 0 }));
afterAll(async () => {
  await server.stop();
  mail.stop();
});

/** A seat with a confirmed address. */
async function mailedSeat() {
  const [ann, address] = [await sitDown({ server }, await seatedRoom(server), "Ann"), `${randomUUID()}@example.com`];
  const [{ id: channelId }] = (await ok(ann.page("notices.addEmail", { address }))).channels;
  await expect.poll(() => mail.mailsTo(address)).toHaveLength(1);
  await ok(ann.page("notices.confirmEmail", { channelId, code: mail.mailsTo(address)[0].code }));
  await ann.settled();
  return { ...ann, notices: () => mail.mailsTo(address).slice(1) };
}

async function after(ms, seat) {
  await server.advanceClock(ms);
  await seat.settled();
}

test("a relay that refuses us for days stops nobody's mail", async () => {
  const ann = await mailedSeat();
  mail.atRecipient = "554 5.7.1 Relay access denied";
  await ann.ask();
  await expect.poll(ann.channels).toMatchObject([{ status: "active", problem: expect.stringContaining("554") }]);
  await expect.poll(server.output).toContain("554 5.7.1 Relay access denied");
  await after(2 * DAY, ann);
  mail.atRecipient = null;
  // Once another person's code has gone out, the queue has dealt with those two days.
  await mailedSeat();
  await ann.ask();
  await expect.poll(ann.notices).toHaveLength(1);
  expect(await ann.channels()).toMatchObject([{ status: "active" }]);
});

test("a mail that is refused after DATA is not sent again, and the next one is", async () => {
  const ann = await mailedSeat();
  mail.afterData = "554 5.7.1 Looks like spam";
  await ann.ask();
  await expect.poll(ann.channels).toMatchObject([{ problem: "The mail server refused the mail. (554)" }]);
  mail.afterData = null;
  await after(10 * MINUTE, ann);
  await ann.ask();
  await expect.poll(ann.channels).toMatchObject([{ status: "active", problem: null, isSending: false }]);
  expect(ann.notices()).toHaveLength(2);
  const [refused, next] = ann.notices().map(({ headers }) => headers["message-id"]);
  expect(next).not.toBe(refused);
});

test(
  "a mail server that takes 12 s after DATA gets the mail once, even as its first lease runs out",
  { tags: "postgres" },
  async () => {
    const instances = [server, ...(onPostgres ? [await startServer({ env: mail.env, alongside: server })] : [])];
    onTestFinished(() => instances[1]?.stop());
    const ann = await mailedSeat();
    mail.dataDelayMs = 12_000;
    await ann.ask();
    await expect.poll(ann.notices).toHaveLength(1);
    // The first lease of 30 s then ends 9 s into the wait.
    await Promise.all(instances.map((instance) => instance.advanceClock(21_000)));
    await ann.settled();
    expect(await ann.channels()).toMatchObject([{ problem: null }]);
    expect(ann.notices()).toHaveLength(1);
  },
);
