import { createLocalJWKSet, jwtVerify } from "jose";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { browser, colleague, organization } from "../testing/accounts";
import { newApp, useHostedServer, verifyOffline } from "../testing/hosted";
import { get, ok, outcome, post, readsDuring, request, withKey } from "../testing/http";
import { run } from "../testing/command-line";
import { startReceiver } from "../testing/receiver";
import { ask, done, fail, say, write } from "../testing/scripted-model";
import { startServer } from "../testing/server";
import { APP_SCOPES } from "./limits";

let receiver;
const { server, model, team, app, open } = useHostedServer(async ({ host }) => {
  receiver = await startReceiver();
  return { ...receiver.env, OUTBOUND_ALLOW_HOSTS: `${receiver.env.OUTBOUND_ALLOW_HOSTS}, ${host}` };
});
afterAll(() => receiver.stop());

const keyOf = ({ seat_url }) => seat_url.split("/").at(-1);
const pageOf = (link, at = server) => browser(at).query("seats.open", { key: keyOf(link) });

async function payloadOf({ jws }, at = server) {
  const keys = await (await fetch(`${at.url}/.well-known/jwks.json`)).json();
  return (await jwtVerify(jws, createLocalJWKSet(keys))).payload;
}

const verify = (token, id, at = server, ...flags) =>
  verifyOffline((path) => ok(get(at.url + path, { token })), `/v1/rooms/${id}`, ...flags);

async function withWebhook(through) {
  const inbox = receiver.inbox();
  await ok(through.post("/webhook", { url: inbox.url }));
  const heard = () => inbox.received().map(({ json }) => json.data);
  const agreed = async () => {
    await expect.poll(() => heard().at(-1)?.status).toBe("agreed");
    return heard().at(-1);
  };
  return { heard, agreed };
}

describe("approvals", () => {
  test(
    "one is withdrawn until the room is agreed, and the certificate fits the room, the webhook and the export",
    { tags: "postgres" },
    async () => {
      const through = await newApp(server, team);
      const hook = await withWebhook(through);
      const room = await open({ through, buyer: [write("Price: 950"), done()], seller: [done()] });
      const { buyer, seller } = room;
      const withdraw = (version) =>
        through.post(
          `${room.path}/sides/${buyer.ref}/approve`,
          { version, approve: false },
          withKey(`no to ${version}`),
        );
      await room.settled();
      // The second withdrawal has the key of the first, and must not get its reply.
      await ok(buyer.approve(1));
      await ok(withdraw(1));
      await ok(buyer.approve(1));
      expect(await outcome(withdraw(2))).toBe("409 stale_version");
      expect((await ok(withdraw(1))).document.approvals[buyer.ref]).toBe(false);
      expect(await ok(seller.approve(1))).toMatchObject({
        agreed_by: [],
        pending_decision: { id: buyer.ref, version: 1 },
      });
      expect(await outcome(through.get(`${room.path}/certificate`))).toBe("404 certificate_not_found");

      const agreed = await ok(buyer.decide("approve"));
      expect(await outcome(withdraw(1))).toBe("409 room_agreed");
      await hook.agreed();
      await ok(room.close());
      const certificate = await ok(through.get(`${room.path}/certificate`));
      const { document, parties, test: isTest } = await payloadOf(certificate);
      const outcomeFields = { agreed_by: [buyer.name, seller.name], document_sha256: document.sha256, test: false };
      expect([agreed, hook.heard().find(({ status }) => status === "agreed")]).toMatchObject([
        outcomeFields,
        outcomeFields,
      ]);
      expect([certificate.text, isTest, parties[0].credential]).toEqual(["Price: 950", undefined, "app_key"]);

      const exported = await ok(through.get(`${room.path}/export.json`));
      expect(await verify(through.key, room.id)).toMatchObject({ code: 0, stderr: "" });
      expect(exported.document.versions).toMatchObject([{ text: "Price: 950", certificate: certificate.jws }]);
      expect((await get(`${server.url}/api/v1/rooms/${exported.room.watch_id}`)).status).toBe(404);
    },
  );

  test(
    "an export that races the last approval has a certificate only with the lines that it covers",
    { tags: "postgres" },
    async () => {
      const room = await open({ buyer: [write("Price: 950"), done()], seller: [done()] });
      await room.settled();
      await ok(room.buyer.approve(1));
      const exports = await readsDuring(
        () => app.get(`${room.path}/export.json`),
        () => ok(room.seller.approve(1)),
      );
      expect(
        exports.map(({ document }) => [document.versions[0].agreed, document.versions[0].certificate !== null]),
      ).toEqual(exports.map(({ room: { status } }) => [status === "agreed", status === "agreed"]));
    },
  );

  test("a side that approves and then asks for a change has its approval withdrawn, and its agent hears it", async () => {
    const room = await open({ buyer: [write("Price: 950"), done()], seller: [done()] });
    const { buyer, seller } = room;
    await room.settled();
    expect((await ok(buyer.decide("approve"))).pending_decision.id).toBe(seller.ref);
    const change = buyer.privateWord();
    await ok(buyer.tell(change));
    expect((await buyer.thinking()).raw).toContain(change);
    expect(await ok(seller.approve(1))).toMatchObject({ status: "talking", agreed_by: [] });
    await ok(room.close());
  });
});

test("an answer to a question that another has replaced is refused", async () => {
  const room = await open({ buyer: [ask("Is 900 fine?", ["Yes"]), ask("Is 2,000 fine?", ["Yes"])] });
  const { question_id } = (await room.settled()).pending_decision;
  await ok(room.buyer.decide("Yes", { question_id }));
  await room.settled();
  expect(await outcome(room.buyer.decide("Yes", { question_id }))).toBe("409 stale_question");
  expect((await room.view()).pending_decision.question).toBe("Is 2,000 fine?");
});

describe("a model that does not answer", () => {
  test("the room shows the cause and the next try, and can try now", async () => {
    const room = await open({ buyer: [fail(429, { "retry-after": "1800" })] });
    await expect.poll(async () => (await room.view()).pending_call.last_failure).toContain("429");
    const { pending_call: waiting } = await room.view();
    expect(waiting).toMatchObject({ side: room.buyer.ref, state: "waiting" });
    expect(Date.parse(waiting.at) - Date.now()).toBeGreaterThan(1_700_000);

    await ok(app.post(`${room.path}/resume`));
    const hanging = await room.buyer.thinking();
    expect((await room.view()).pending_call.state).toBe("calling");
    await ok(app.post(`${room.path}/resume`));
    await expect.poll(() => hanging.state).toBe("dropped");
    room.buyer.script(ask("Well?"));
    expect(await room.settled()).toMatchObject({ status: "needs_decision", pending_call: null });
  });

  test(
    "a raised budget lets the room resume, and the usage route says what is left",
    { tags: "postgres" },
    async () => {
      const through = await newApp(server, team);
      const setBudget = (monthlyTokens) => ok(through.manage("update", { name: "Thrifty", monthlyTokens }));
      await setBudget(100);
      const room = await open({ through, buyer: [say("One")], seller: [ask("Two?")] });
      expect(await room.settled()).toMatchObject({ stuck_reason: "token_budget", can_resume: false });
      await setBudget(1000);
      expect(await room.view()).toMatchObject({ stuck_detail: "There is a budget again.", can_resume: true });
      await ok(through.post(`${room.path}/resume`));
      expect(await room.settled()).toMatchObject({ status: "needs_decision", stuck_reason: null });
      const { month, days } = await ok(through.get("/usage"));
      expect(month).toEqual({ total_tokens: 220, budget: 1000, remaining: 780 });
      expect(days.findLast(({ calls }) => calls > 0)).toMatchObject({ calls: 2, input_tokens: 200, output_tokens: 20 });
    },
  );
});

describe("sides", () => {
  test("a person opens the talks with a hosted agent, and is asked once its side has approved", async () => {
    const room = await open({ buyerFields: { voice: "person" }, seller: [write("Price: 950"), done()] });
    const { buyer, seller } = room;
    const speak = (side, text) => app.post(`${room.path}/sides/${side.ref}/messages`, { text, channel: "talks" });
    expect(await room.view()).toMatchObject({ sides: [{ voice: "person" }, { voice: "hosted" }], pending_call: null });
    expect(await outcome(speak(seller, "Hi"))).toMatch(/ voice_is_elsewhere$/);
    await ok(speak(buyer, "How much?"));
    await expect.poll(async () => (await room.view()).document?.version).toBe(1);
    await ok(speak(buyer, "Fine."));
    expect((await room.settled()).pending_decision.id).toBe(seller.ref);
    expect((await ok(seller.decide("approve"))).pending_decision).toMatchObject({ id: buyer.ref, version: 1 });
    expect(await ok(buyer.decide("approve"))).toMatchObject({ status: "agreed", usage: { turns: 2 } });
    const spoken = (await buyer.messages()).filter(({ role }) => role !== "system");
    expect(spoken.map(({ role }) => role)).toEqual(["side", "agent", "side"]);
    expect(buyer.calls()).toEqual([]);
  });

  test("a side's page shows that side alone, and its link can be replaced", async () => {
    const room = await open({ buyer: [ask("Zebra?")] });
    await room.settled();
    const linkOf = (side, body) => ok(app.post(`${room.path}/sides/${side.ref}/seat`, body));
    const link = await linkOf(room.buyer);
    expect(await linkOf(room.buyer)).toEqual(link);
    expect((await ok(pageOf(link))).question.content).toBe("Zebra?");
    expect((await pageOf(await linkOf(room.seller))).text).not.toContain("Zebra");
    await linkOf(room.buyer, { replace: true });
    expect(await outcome(pageOf(link))).toBe("404 seat_not_found");
    expect(await outcome(app.post(`${room.path}/sides/${room.buyer.ref}/token`))).toMatch(/ voice_is_elsewhere$/);
  });

  test("in the dashboard only those who may write are given the seats", async () => {
    const room = await open({ buyer: [say("Hello")], seller: [ask("Zebra?")] });
    await room.settled();
    const [member, address] = [await colleague(server, team), { appId: app.appId, roomId: room.id }];
    const read = (client, as) => client.query("screen.read", { as, ...address });
    const { seats } = (await ok(read(team.owner, "appAdmin"))).state;
    expect(seats.map(({ seat }) => seat.displayName)).toEqual([room.buyer.name, room.seller.name]);
    expect(await outcome(read(member, "appAdmin"))).toBe("403 role_too_low");
    const { lines, state } = await ok(read(member, "appMember"));
    expect({ lines, ...state }).toMatchObject({
      lines: [{ content: "Hello" }],
      seats: [],
    });
  });
});

describe("a test key", () => {
  let live, tests;
  const scripted = (buyer, seller, more) => ({
    goal: "Agree.",
    sides: [
      { ref: "a", name: "Buyer", script: buyer, ...more },
      { ref: "b", name: "Seller", script: seller },
    ],
  });
  beforeAll(async () => {
    live = await newApp(server, team);
    await ok(live.manage("update", { name: "Broke", monthlyTokens: 0 }));
    const { key: token } = await ok(live.manage("keys.create", { name: "Tests", scopes: APP_SCOPES, isTest: true }));
    tests = {
      token,
      get: (path) => live.get(path, { token }),
      post: (path, json, options) => live.post(path, json, { token, ...options }),
      del: (path) => request("DELETE", `${server.url}/v1${path}`, { token }),
    };
  });

  test("plays the app's moves through the privacy check, for nothing, and marks all that comes of them", async () => {
    const [liveHook, testHook, callsBefore] = [await withWebhook(live), await withWebhook(tests), model.calls.length];
    const moves = [
      { move: "say", text: "I could pay 18,500." },
      { move: "write_document", document: "Price: 17,000" },
    ];
    const opened = await ok(tests.post("/rooms", scripted(moves, [], { secrets: [18500], agent: "agent" })));
    const path = `/rooms/${opened.id}`;
    for (const ref of ["a", "b"]) {
      await ok(tests.get(`${path}?wait=30`));
      await ok(tests.post(`${path}/decisions/${ref}`, { choice: "approve" }));
    }
    const { text } = await tests.get(`${path}/messages?side=a`);
    expect([text.includes("held back"), text.includes("18,500")]).toEqual([true, false]);
    const marked = [
      opened,
      (await ok(tests.get("/rooms"))).rooms[0],
      (await ok(team.owner.query("hosted.list", { appId: live.appId }))).rooms[0],
      await testHook.agreed(),
      await payloadOf(await ok(tests.get(`${path}/certificate`))),
      (await ok(tests.get(`${path}/export.json`))).room,
      (await ok(pageOf(await ok(tests.post(`${path}/sides/a/seat`))))).room,
    ];
    expect(marked.map((each) => each.test)).toEqual(marked.map(() => true));
    expect((await verify(tests.token, opened.id)).stderr).toContain("stands for no real agreement");
    expect((await verify(tests.token, opened.id, server, "--allow-test")).code).toBe(0);
    expect([liveHook.heard(), model.calls.slice(callsBefore)]).toEqual([[], []]);
    expect((await ok(live.get("/usage"))).month.total_tokens).toBe(0);
  });

  test("neither sees nor touches what is live", async () => {
    const people = { goal: "Agree.", sides: ["a", "b"].map((ref) => ({ ref, name: ref, voice: "person" })) };
    const real = await ok(live.post("/rooms", people, withKey("1")));
    const tried = await ok(tests.post("/rooms", people, withKey("1")));
    for (const call of [tests.get(`/rooms/${real.id}`), tests.del(`/rooms/${real.id}`), live.get(`/rooms/${tried.id}`)])
      expect(await outcome(call)).toBe("404 room_not_found");
    expect((await ok(live.get("/rooms"))).rooms).toMatchObject([{ id: real.id }]);
    expect((await tests.get("/rooms")).text).not.toContain(real.id);

    expect(await ok(tests.get("/agents"))).toEqual({ agents: [] });
    await ok(tests.post("/agents", { key: "agent", name: "Other", instructions: "Other words." }));
    await ok(tests.del("/agents/agent"));
    expect((await ok(live.get("/agents/agent"))).instructions).toBe("Negotiate well.");
    await ok(live.post("/webhook", { url: receiver.inbox().url }));
    await tests.del("/webhook");
    expect([(await ok(tests.get("/webhook"))).webhook, (await ok(live.get("/webhook"))).webhook]).toEqual([
      null,
      expect.anything(),
    ]);
  });

  test("a script needs a test key, and valid moves", async () => {
    expect((await live.post("/rooms", scripted([], []))).body.error.field).toBe("sides.0.script");
    expect((await tests.post("/rooms", scripted([], [{ move: "say" }]))).body.error.field).toBe("sides.1.script.0");
  });
});

describe("on a server with no model", () => {
  const terms = [{ key: "price", min: 100, max: 900, step: 10 }];
  const bargainers = (limit) => [
    { ref: "a", name: "Buyer", person_approves: false, mandate: { price: { want: "low", target: 300, limit } } },
    { ref: "b", name: "Seller", person_approves: false, mandate: { price: { want: "high", target: 800, limit: 450 } } },
  ];
  let bare, through;
  beforeAll(async () => {
    bare = await startServer({ env: receiver.env });
    through = await newApp(bare, await organization(bare));
  });
  afterAll(() => bare.stop());

  test("an outside agent and a person agree, each with what the app handed over", async () => {
    const sides = [
      { ref: "a", name: "Buyer", voice: "agent" },
      { ref: "b", name: "Seller", voice: "person" },
    ];
    const { id, seats } = await ok(through.post("/rooms", { goal: "Agree.", sides }));
    const [api, path] = [`${bare.url}/api/v1/rooms/${id}`, `/rooms/${id}`];
    const { token, invite } = await ok(through.post(`${path}/sides/a/token`));
    expect([seats[0].invite.includes(seats[0].token), invite.includes(token)]).toEqual([true, true]);
    expect((await get(`${api}/me`, { token: seats[0].token })).status).toBe(404);
    await ok(request("PUT", `${api}/document`, { token, json: { text: "Price: 500", baseVersion: 0 } }));
    await ok(post(`${api}/document/approve`, { version: 1 }, { token }));
    expect((await ok(through.get(path))).pending_decision).toMatchObject({ id: "a", options: ["approve"] });
    for (const seat of seats) await ok(post(`${api}/document/approve`, { version: 1 }, { token: keyOf(seat) }));
    expect((await payloadOf(await ok(through.get(`${path}/certificate`)), bare)).parties).toMatchObject([
      { voice: "agent", credential: "seat_page" },
      { voice: "person", credential: "seat_page" },
    ]);
  });

  test("mandates agree on values, which the room, its document and the webhook give", async () => {
    const hook = await withWebhook(through);
    const { id } = await ok(through.post("/rooms", { goal: "Agree.", terms, sides: bargainers(600) }));
    const { status, values, document } = await ok(through.get(`/rooms/${id}?wait=50`));
    expect([status, values.price >= 450 && values.price <= 600]).toEqual(["agreed", true]);
    const version = await ok(through.get(`/rooms/${id}/documents/${document.version}`));
    expect([document.values, version.values, (await hook.agreed()).values]).toEqual([values, values, values]);
    expect(await verify(through.key, id, bare)).toMatchObject({ code: 0, stderr: "" });
  });

  test("a wrong mandate is refused by name, and a brief needs a model", async () => {
    const refusalOf = async (fields) => (await through.post("/rooms", { goal: "Agree.", ...fields })).body.error;
    expect((await refusalOf({ terms, sides: bargainers(950) })).field).toBe("sides.0.mandate.price.limit");
    expect((await refusalOf({ sides: bargainers(600) })).field).toBe("sides.0.mandate");
    const beside = (fields) => ({ terms, sides: [bargainers(600)[0], { ref: "b", name: "Seller", ...fields }] });
    expect((await refusalOf(beside({ agent: "agent" }))).field).toBe("sides.1.brief");
    expect((await refusalOf(beside({ agent: "agent", brief: "Sell." }))).code).toBe("model_not_configured");
  });

  test("the example app ends with a certificate", async () => {
    const env = { PARLOUR_URL: bare.url, PARLOUR_KEY: through.key };
    const { code, stdout, stderr } = await run(process.execPath, ["--import", "tsx", "examples/marketplace.ts"], {
      env,
    });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    const { document } = await payloadOf({ jws: /Certificate: (\S+)/.exec(stdout)[1] }, bare);
    expect(stdout).toContain(`Buyer and Seller agreed on ${JSON.stringify(document.values)}.`);
  });
});
