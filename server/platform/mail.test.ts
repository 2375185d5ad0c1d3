import { expect, onTestFinished, test, vi } from "vitest";
import { startMailServer } from "../testing/notices";
import { tlsCertificate } from "../testing/tls-certificate";
import { readConfig } from "./config";
import { sendMail, sendMailForPage } from "./mail";

const LINK = "https://parlour.example.com/seat/secret-key";
const MAIL = { to: "ann@example.com", subject: "Hello", text: `Open your seat:\n${LINK}\n` };

async function relay(options?: object) {
  const server = await startMailServer(options);
  onTestFinished(() => void server.stop());
  const warn = vi.fn();
  const services = (env?: object) => ({ config: readConfig({ ...server.env, ...env }), log: { warn } as never });
  return Object.assign(server, {
    services,
    send: (mail?: object, env?: object) => sendMail(services(env), { ...MAIL, ...mail }),
    logged: () => warn.mock.lastCall?.[0],
  });
}

test("only a reply that blames the address is a bad mailbox", async () => {
  const server = await relay();
  const replies = {
    "550 5.1.1 <ann@example.com>: Recipient address rejected: User unknown in relay recipient table": "mailbox",
    "550 5.2.1 The email account that you tried to reach is disabled": "mailbox",
    "556 5.1.10 Recipient address has null MX": "mailbox",
    "550 No such user <spam@example.com>": "mailbox",
    "550 Unrouteable address": "mailbox",
    "554 5.7.1 <ann@example.com>: Relay access denied": null,
    "550 5.7.1 Unable to relay": null,
    "550 relay not permitted": null,
    "550 Sender verify failed": null,
    "553 5.1.8 Domain of sender does not exist": null,
    "550 5.1.1 <parlour@example.com>: Sender address rejected: User unknown": null,
    "530 5.7.0 Authentication required": null,
    "504 5.5.2 Helo command rejected: need fully-qualified hostname": null,
    "552 5.2.2 Mailbox full": null,
    "550 5.4.5 Daily sending quota exceeded": null,
    "450 4.1.1 Try later": null,
  };
  const seen: Record<string, unknown> = {};
  for (const reply of Object.keys(replies)) {
    Object.assign(server, { atRecipient: reply });
    seen[reply] = (await server.send())?.refused;
  }
  expect(seen).toEqual(replies);
});

test.each([
  ["554 5.7.1 Looks like spam", "message"],
  ["451 4.3.0 Try later", null],
])("%s after DATA refuses: %s", async (afterData, refused) => {
  expect(await Object.assign(await relay(), { afterData }).send()).toMatchObject({ refused });
});

test("the log has the server's words, without the address or the mail's link", async () => {
  const server = Object.assign(await relay(), { afterData: `554 5.7.1 <ann@example.com>: ${LINK} is listed` });
  await server.send();
  expect(server.logged()).toMatchObject({
    responseCode: 554,
    cause: "Message failed: 554 5.7.1 <[address]>: https://parlour.example.com/[link] is listed",
  });
});

test("the log names a self-signed certificate, and what to do about it", async () => {
  const { key, cert } = await tlsCertificate("relay");
  const server = await relay({ disabledCommands: [], key, cert });
  expect(await server.send()).toMatchObject({ refused: null });
  expect(server.logged().cause).toMatch(/self.signed certificate/);
  expect(server.logged().hint).toContain("NODE_EXTRA_CA_CERTS");
});

test("the greeting is a full host name, unless the operator gives another", async () => {
  const server = await relay();
  await server.send({}, { PUBLIC_URL: "https://parlour.example.org:8443" });
  await server.send({}, { SMTP_URL: `${server.env.SMTP_URL}?name=mine.example.org` });
  await server.send({}, { PUBLIC_URL: "http://127.0.0.1:3000" });
  await server.send();
  const fullName = expect.stringMatching(/^[a-z][\w-]*(\.[\w-]+)+$/i);
  expect(server.mailsTo(MAIL.to).map(({ greeting }: { greeting: string }) => greeting)).toEqual([
    "parlour.example.org",
    "mine.example.org",
    fullName,
    fullName,
  ]);
});

/** Decodes a header once, as a mail program does. */
const shown = (header: string) =>
  header.replace(/=\?utf-8\?q\?([^?]*)\?=(?:\s+(?==\?))?/gi, (_, word: string) =>
    decodeURIComponent(word.replaceAll("_", " ").replaceAll("=", "%")),
  );

test.each(["Parlour: =?utf-8?q?Your_bank?=", `Parlour: ${"é😀 =?UTF-8?Q?a=41?= _".repeat(6)}`, "Parlour: a=?"])(
  "the subject %s is shown as written",
  async (subject) => {
    const server = await relay();
    await server.send({ subject });
    expect(shown(server.mailsTo(MAIL.to)[0].headers.subject)).toBe(subject);
  },
);

test("a page is told of a slow mail server before it gives up, and the mail goes on", async () => {
  const server = Object.assign(await relay(), { dataDelayMs: 16_000 });
  expect((await sendMailForPage(server.services(), MAIL))?.cause).toMatch(/may still arrive/);
  expect([server.mailsTo(MAIL.to).length, server.logged()]).toEqual([1, undefined]);
});
