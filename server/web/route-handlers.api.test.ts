import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { request as rawRequest } from "node:http";
import { Readable } from "node:stream";
import { compactVerify, createLocalJWKSet } from "jose";
import { afterAll, expect, test } from "vitest";
import { A2A_VERSIONS, connectA2a } from "../testing/a2a-client";
import { browser } from "../testing/accounts";
import { download, sha256, upload } from "../testing/files";
import { useHostedServer } from "../testing/hosted";
import { del, get, ok, outcome, post, times } from "../testing/http";
import { listenToStream } from "../testing/listeners";
import { connectMcp } from "../testing/mcp";
import { metricsOf } from "../testing/metrics";
import { pdfAt, verified } from "../testing/pdfs";
import { startReceiver } from "../testing/receiver";
import { DAY, linkRoom, MINUTE, pair, seatedRoom } from "../testing/rooms";
import { done, write } from "../testing/scripted-model";
import { deal } from "../testing/signers";
import { addWebhook } from "../testing/webhooks";

// Stock `next start` serves everything here, through the route handlers. As in every API test, each JSON reply is
// checked against its schema and the contract.

const SETTINGS = {
  RATE_LIMITS: "on",
  ALLOWED_HOSTS: "parlour.example",
  METRICS_PORT: "0",
  FILE_MAX_BYTES: "12MiB",
  NEXTAUTH_URL: "http://stray.invalid",
};
let receiver;
const { server, team, app, open } = useHostedServer(
  async () => ({ ...(receiver = await startReceiver()).env, ...SETTINGS }),
  { underNextStart: true },
);
afterAll(() => receiver?.stop());

const AS_BROWSER = { headers: { accept: "text/html" } };
/** Next names its own headers in every reply's `Vary`. */
const cameThroughNext = ({ headers }) => /\brsc\b/.test(headers.get("vary"));

test.each(A2A_VERSIONS)("a client of A2A %s finds the card, and is answered blocking and streamed", async (version) => {
  const room = await seatedRoom(server);
  const [bo, ada] = [await room.join("Bo"), await connectA2a(server, room.id, version)];
  await ada.join("Ada");
  for (const ask of [ada.send, async (text) => (await ada.stream(text)).at(-1)]) {
    const asking = ask("Friday?");
    await room.untilWaiting("Ada");
    await ok(bo.say("Monday."));
    expect((await asking).messages.at(-1).content).toBe("Monday.");
  }
});

test("a conversation runs through three doors, with long polls and a stream", async () => {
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

test("two parties agree, and the server's keys verify their certificate and PDF", async () => {
  const { room, seller, buyer, certificate } = await deal(server);
  await ok(seller.upload("baseVersion=0", "The rent is 900."));
  await ok(seller.approve(1));
  await ok(buyer.person.approve(1));
  const keys = createLocalJWKSet(await ok(get(`${server.url}/.well-known/jwks.json`)));
  const { payload } = await compactVerify((await ok(certificate())).jws, keys);
  expect(Buffer.from(payload).toString()).toContain(sha256("The rent is 900."));
  for (const base of [room.api, room.url]) await verified(server, await pdfAt(`${base}/agreement.pdf`));
  expect((await get(buyer.person.seatUrl, AS_BROWSER)).text).toContain("It was agreed");
  expect((await ok(get(`${room.api}/participants`))).participants).toHaveLength(2);
  expect(await outcome(post(`${room.api}/join`, { displayName: "Late" }))).toMatch(/^4\d\d room_/);
});

test("an app's hosted agents negotiate to an agreement", async () => {
  const room = await open({ buyer: [write("Price: 950"), done()], seller: [done()] });
  await room.settled();
  for (const side of [room.buyer, room.seller]) await ok(side.approve(1));
  expect(await room.view()).toMatchObject({ status: "agreed", document: { text: "Price: 950" } });
  const { jws } = await ok(app.get(`${room.path}/certificate`));
  const url = server.url + (await room.view()).pdf_path;
  expect(await verified(server, await pdfAt(url, app.key))).toMatchObject({ jws });
  expect((await get(url)).status).toBe(401);
  expect((await get(`${server.url}/v1/rooms`)).status).toBe(401);
});

test("a link room is read, hooked, exported and deleted at the paths that its pages share", async () => {
  const room = await linkRoom(server);
  const hook = await addWebhook(room.url, receiver.inbox());
  await ok(room.say("Guest", "A findable line"));
  await hook.receives(1);
  const { headers } = await get(room.url);
  expect((await get(room.url, { headers: { "if-none-match": headers.get("etag") } })).status).toBe(304);
  for (const url of [server.url, room.manageUrl, `${room.url}/export.json`]) expect(await ok(get(url))).toBeDefined();
  expect((await get(`${server.url}/llms.txt`, AS_BROWSER)).text).toContain(`${server.url}/agent.txt`);

  const page = await get(room.url, AS_BROWSER);
  expect(page.text).toMatch(/<html.*A findable line/s);
  expect(page.headers.get("content-security-policy")).toContain("nonce-");
  const navigation = await get(room.url, { headers: { rsc: "1" } });
  expect(navigation.headers.get("content-type")).toContain("text/x-component");

  await ok(del(room.manageUrl));
  expect([(await get(room.url)).status, (await get(room.url, AS_BROWSER)).status]).toEqual([410, 410]);
});

test("a door gets the URL as it was sent, and answers HEAD and preflights itself", async () => {
  const { id } = await linkRoom(server);
  const url = `${server.url}/${id}`;
  expect(await outcome(get(`${server.url}/api/v1/rooms?limit=%E9`))).toBe("400 invalid_utf8");
  expect((await get(`${url}/`)).body.latest_message).toBe(1);
  expect((await fetch(`${url}/export.md`, { method: "HEAD" })).status).toBe(200);
  const { headers } = await fetch(url, { method: "OPTIONS" });
  expect(headers.get("access-control-allow-methods")).toContain("PUT");
  expect(headers.get("x-request-id")).toBeTruthy();
});

test("a file that is larger than Next's proxy would hold arrives whole, and a larger one is refused", async () => {
  const room = await linkRoom(server);
  const bytes = randomBytes(11 * 2 ** 20);
  for (const body of [bytes, Readable.toWeb(Readable.from([bytes]))]) {
    const file = await ok(upload(room.url, "large.bin", body));
    await ok(room.say("Opener", "Attached", { files: [file.id] }));
    expect(sha256((await download(file.url)).bytes)).toBe(sha256(bytes));
  }
  expect(await outcome(upload(room.url, "a", Buffer.alloc(13 * 2 ** 20)))).toBe("413 file_too_large");
});

test("a reader who hangs up is let go", async () => {
  const { room, a } = await pair(server);
  const readers = () => expect.poll(async () => (await metricsOf(server)).parlour_readers);
  const hangUp = new AbortController();
  const { source } = await listenToStream(`${room.api}/stream`);
  const waiting = a.read("since=2&wait=50", { signal: hangUp.signal }).catch(() => undefined);
  await readers().toBe(2);
  source.close();
  hangUp.abort();
  await waiting;
  await readers().toBe(0);
});

test("a caller cannot choose its own address, origin or host", async () => {
  const { room } = await pair(server);
  const forged = (index) => ({ "x-forwarded-for": `192.0.2.${index}`, "x-forwarded-host": "forged.example" });
  expect((await get(room.url, { headers: forged(1) })).body.conversation_url).toBe(room.url);
  const providers = await (await team.owner.send("/api/auth/providers", { headers: forged(1) })).json();
  expect(providers.credentials.callbackUrl).toBe(`${server.url}/api/auth/callback/credentials`);

  const guarded = await linkRoom(server);
  const guess = (index) =>
    guarded.say("Opener", "Forged", { name_password: `guess ${index}` }, { headers: forged(index) });
  expect(await times(11, (index) => outcome(guess(index)))).toContain("429 too_many_guesses");
  await server.advanceClock(MINUTE);

  const paths = [
    "/healthz",
    "/sign-in",
    "/api/v1/rooms",
    "/mcp",
    "/a2a",
    "/api/trpc/health",
    "/api/auth/csrf",
    "/api/unsubscribe/a",
  ];
  for (const path of paths) {
    const [response] = await once(
      rawRequest(server.url + path, { headers: { host: "site.example" } }).end(),
      "response",
    );
    expect([path, response.resume().statusCode]).toEqual([path, 403]);
  }
});

test("a person who has signed in gets the dashboard, and a stranger does not", async () => {
  const path = `/dashboard/${team.organizationId}`;
  expect((await team.owner.send(path, AS_BROWSER)).status).toBe(200);
  expect((await browser(server).send(path, AS_BROWSER)).headers.get("location")).toContain("/sign-in");
});

test("a stop answers those who wait and closes the database, and the next start sweeps", async () => {
  await linkRoom(server);
  const { room, a } = await pair(server);
  const waiting = a.read("since=2&wait=50");
  await room.untilWaiting("A");
  await server.advanceClock(8 * DAY);
  await server.halt();
  expect((await ok(waiting)).messages).toEqual([]);
  expect(server.output()).toContain('"msg":"Stopped"');

  await server.restart();
  await expect.poll(() => server.output()).toContain("Erased expired rooms");
});
