import { spawn, spawnSync } from "node:child_process";
import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { text } from "node:stream/consumers";
import ece from "http_ece";
import { SMTPServer } from "smtp-server";

// Playwright's tests use this file too, so it imports nothing from Vitest.

/** Parlour's mails are plain text, which arrives as it is, as quoted-printable or as base64. */
function parseMail(raw) {
  const [head, encoded] = raw.split(/\r\n\r\n(.*)/s);
  const fields = head.split(/\r\n(?![ \t])/).map((field) => field.replaceAll("\r\n", "").split(/:\s*(.*)/));
  const headers = Object.fromEntries(fields.map(([name, value]) => [name.toLowerCase(), value]));
  const decoders = {
    base64: () => Buffer.from(encoded, "base64").toString(),
    "quoted-printable": () =>
      decodeURIComponent(encoded.replaceAll("=\r\n", "").replaceAll("%", "%25").replaceAll("=", "%")),
  };
  const body = decoders[headers["content-transfer-encoding"]]?.() ?? encoded;
  const unsubscribeUrl = headers["list-unsubscribe"]?.slice(1, -1);
  return {
    headers,
    body,
    unsubscribeUrl,
    link: /^http\S+/m.exec(body)?.[0],
    code: /^\d{8}\r?$/m.exec(body)?.[0].trim(),
  };
}

/**
 * An SMTP server on loopback. It wants a password, and refuses addresses that begin with `nobody`. A test may set its
 * `atRecipient` and `afterData` to a refusal such as "554 5.7.1 No", and `dataDelayMs`. `options` go to smtp-server.
 */
export async function startMailServer(options) {
  const mails = [];
  const refusal = (reply) => reply && Object.assign(new Error(reply.slice(4)), { responseCode: parseInt(reply) });
  const state = { atRecipient: null, afterData: null, dataDelayMs: 0 };
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _session, done) =>
      done(password === "p@ss" ? null : refusal("535 No."), { user: username }),
    onRcptTo: ({ address }, _session, done) =>
      done(refusal(state.atRecipient ?? (address.startsWith("nobody") ? "550 No." : null))),
    async onData(stream, { envelope, hostNameAppearsAs: greeting }, done) {
      const to = envelope.rcptTo.map(({ address }) => address).join();
      mails.push({ to, greeting, ...parseMail(await text(stream)) });
      setTimeout(done, state.dataDelayMs, refusal(state.afterData));
    },
    ...options,
  });
  // A client that hangs up, as over a certificate, is an error to smtp-server.
  server.on("error", () => undefined);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const SMTP_URL = `smtp://parlour:p%40ss@127.0.0.1:${server.server.address().port}`;
  return Object.assign(state, {
    env: { SMTP_URL, MAIL_FROM: "Parlour <parlour@example.com>" },
    mailsTo: (address) => mails.filter(({ to }) => to === address),
    stop: () => server.close(),
  });
}

/** A browser's subscription, with a receiver's inbox as its push service. */
export function pushDevice(inbox) {
  const privateKey = createECDH("prime256v1");
  const keys = { p256dh: privateKey.generateKeys("base64url"), auth: randomBytes(16).toString("base64url") };
  const decrypt = ({ bytes }) => ece.decrypt(bytes, { version: "aes128gcm", privateKey, authSecret: keys.auth });
  return {
    ...inbox,
    subscription: { endpoint: inbox.url, keys },
    notes: () => inbox.received().map((request) => JSON.parse(decrypt(request))),
  };
}

const NTFY = process.env.TEST_NTFY || "ntfy";

/** Checks for ntfy's server. Another program has the same name, and some builds of ntfy are only a client. */
export const hasNtfy = () =>
  /--listen-http/.test(spawnSync(NTFY, ["serve", "--help"], { encoding: "utf8" }).stdout ?? "");

export async function startNtfy() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const host = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), "close");
  const child = spawn(NTFY, ["serve", "--config", "/dev/null", "--listen-http", host], {
    env: { PATH: process.env.PATH },
    stdio: ["ignore", "ignore", "pipe"],
  });
  await new Promise((resolve, reject) => {
    child.stderr.on("data", (said) => /Listening on/.test(said) && resolve());
    child.on("exit", (code) => reject(new Error(`ntfy exited with ${code}.`)));
  });
  return {
    host,
    async messagesIn(topic) {
      const lines = await (await fetch(`http://${host}/${topic}/json?poll=1`)).text();
      return lines.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
    },
    stop: () => void child.kill(),
  };
}
