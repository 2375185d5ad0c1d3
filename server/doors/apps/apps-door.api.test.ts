import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { appRouter } from "../../router";
import { browser, colleague, organization } from "../../testing/accounts";
import { newApp, newSide, useHostedServer } from "../../testing/hosted";
import { get, ok, outcome, post, range, request, times, withKey } from "../../testing/http";
import { listenToSocket } from "../../testing/listeners";
import { startReceiver } from "../../testing/receiver";
import { PROCEDURES, ROUTES } from "../../testing/room-calls";
import { ask, done, fail, giveUp, say, write } from "../../testing/scripted-model";
import { appsDoor, appsSection } from "./apps-door";

/** Each route, with the scope that the manual says it needs. */
const APPS_ROUTES = Object.fromEntries(
  appsSection.routes.map(({ method, path, description }) => [
    `${method} ${path}`,
    { scope: /scope `(.+)`/.exec(description)[1] },
  ]),
);

let receiver;
const { server, model, team, app, open } = useHostedServer(async ({ host }) => {
  receiver = await startReceiver();
  return { ...receiver.env, OUTBOUND_ALLOW_HOSTS: `${receiver.env.OUTBOUND_ALLOW_HOSTS}, ${host}` };
});
afterAll(() => receiver.stop());

const opening = (fields) => ({ goal: "Agree.", sides: [newSide("buyer"), newSide("seller")], ...fields });

describe("access", () => {
  const BODY = { choice: "Yes", version: 1, text: "Hi" };
  let room, theirs, keys;
  beforeAll(async () => {
    await ok(app.post("/agents", { key: "ours", name: "Ours", instructions: "Ours alone." }));
    room = await open({ buyer: [write("Zebra terms")], seller: [ask("Zebra?")] });
    await room.settled();
    theirs = await newApp(server, team);
    keys = { "rooms:read": await app.keyWith(["rooms:write"]), "rooms:write": await app.keyWith(["rooms:read"]) };
  });

  test("the table of routes is the door's", () => {
    const routes = appsDoor.routes
      .filter(({ method }) => method !== "OPTIONS")
      .map(({ method, path }) => `${method} ${path}`);
    expect(routes.sort()).toEqual(Object.keys(APPS_ROUTES).sort());
  });

  test.each(Object.entries(APPS_ROUTES))("%s needs the app's key and its scope", async (route, { scope }) => {
    const [method, path] = route.split(" ");
    const values = { ":id": room.id, ":ref": room.seller.ref, ":key": "ours", ":version": "1" };
    const url =
      server.url + path.replace(/:\w+/g, (name) => values[name]) + (method === "PUT" ? "?base_version=1" : "");
    const body = path.endsWith("/mandate") ? { mandate: {} } : BODY;
    // The routes for comments refuse a field that they do not know.
    const forComments = { comments: { version: 1, quote: "Zebra" }, batch: {}, ":commentId": { action: "accept" } };
    const json =
      method === "POST" && !path.endsWith("/convert")
        ? (forComments[path.split("/").at(-1)] ?? { ...body, appId: app.appId })
        : undefined;
    const call = (options) => outcome(request(method, url, { json, ...options }));
    expect(await call({ headers: { cookie: team.owner.cookie() } })).toBe("401 app_key_required");
    expect(await call({ token: team.token })).toBe("401 invalid_app_key");
    expect(await call({ token: keys[scope].key })).toBe("403 missing_scope");
    if (!path.includes(":")) return;
    expect(await call({ token: theirs.key })).toBe(path.includes(":id") ? "404 room_not_found" : "404 agent_not_found");
  });

  test("another app lists none of our rooms, and cannot use our templates", async () => {
    expect(await ok(theirs.get("/rooms"))).toEqual({ rooms: [] });
    const sides = [newSide("buyer", { agent: "ours" }), newSide("seller")];
    expect(await outcome(theirs.post("/rooms", opening({ sides })))).toBe("400 unknown_agent");
  });

  test("in the dashboard, members read, admins write, and outsiders find nothing", async () => {
    const [member, outsider] = [await colleague(server, team), (await organization(server)).owner];
    const input = { ...BODY, appId: app.appId, id: room.id, key: "ours" };
    for (const [path, { _def }] of Object.entries(appRouter._def.procedures)) {
      if (!/^(hosted\.|apps\.(?!list|create))/.test(path)) continue;
      const call = (person) => outcome(person[_def.type === "query" ? "query" : "mutate"](path, input));
      expect([path, await call(outsider)]).toEqual([path, "404 app_not_found"]);
      const read = /\.(certificate|pdf)$/.test(path) ? "404 certificate_not_found" : "200";
      expect([path, await call(member)]).toEqual([path, _def.type === "query" ? read : "403 role_too_low"]);
    }
    const { organizationId } = team;
    expect(await outcome(outsider.query("apps.list", { organizationId }))).toBe("403 other_organization");
    expect(await outcome(member.mutate("apps.create", { organizationId, name: "A" }))).toBe("403 role_too_low");
    const byKey = browser(server).mutate("apps.keys.create", input, { authorization: `Bearer ${app.key}` });
    expect(await outcome(byKey)).toBe("401 account_required");
  });

  test(
    "no other door, list or search finds an app's room, even for its organization",
    { tags: "postgres" },
    async () => {
      const headers = { cookie: team.owner.cookie(), "idempotency-key": "k" };
      for (const [route, [scope, json, query = ""]] of Object.entries(ROUTES)) {
        if (!scope) continue;
        const [method, path] = route.split(" ");
        const url = server.url + path.replace(/:revision\w*/i, "1").replace(/:\w+/g, room.id) + query;
        expect([route, (await request(method, url, { json, headers, token: team.token })).status]).toEqual([
          route,
          404,
        ]);
      }
      for (const [path, [scope, input]] of Object.entries(PROCEDURES)) {
        if (!scope) continue;
        const send = { query: team.owner.query, mutation: team.owner.mutate }[
          appRouter._def.procedures[path]._def.type
        ];
        if (send) expect([path, (await send(path, { ...input, roomId: room.id })).status]).toEqual([path, 404]);
      }
      expect((await get(`${server.url}/${room.id}`, { headers: { ...headers, accept: "text/html" } })).status).toBe(
        404,
      );
      expect((await listenToSocket(`${server.url}/${room.id}/live`, { headers })).status).toBe(404);
      expect((await ok(get(`${server.url}/api/v1/rooms`))).rooms).toEqual([]);
      for (const query of ["", "zebra"]) {
        const found = await ok(team.owner.query("dashboard.rooms", { organizationId: team.organizationId, query }));
        expect(found.rooms).toEqual([]);
      }
    },
  );

  test("a revoked key gets nothing from a wait that it already holds", async () => {
    const { key: token, keyId } = await app.keyWith(["rooms:read"]);
    const waiting = app.get(`${room.path}?wait=30&while=needs_decision`, { token });
    const lastUse = async () =>
      (await ok(team.owner.query("apps.keys.list", { appId: app.appId }))).find((key) => key.keyId === keyId)
        .lastUsedAt;
    await expect.poll(lastUse).not.toBeNull();
    await ok(app.manage("keys.revoke", { keyId }));
    await ok(room.close());
    expect(await outcome(waiting)).toBe("401 invalid_app_key");
  });
});

test("templates are saved by key, up to 20, also in parallel", { tags: "postgres" }, async () => {
  const own = await newApp(server, team);
  const save = (key, instructions = "Talk.") => outcome(own.post("/agents", { key, name: "Name", instructions }));
  expect([await save("käufer/1"), await save("käufer/1", "Listen.")]).toEqual(["201", "200"]);
  const path = `/agents/${encodeURIComponent("käufer/1")}`;
  expect(await ok(own.get(path))).toMatchObject({ key: "käufer/1", instructions: "Listen." });
  const outcomes = await times(20, (index) => save(`key-${index}`));
  expect(outcomes.filter((each) => each !== "201")).toEqual(Array(2).fill("409 too_many_agents"));
  expect(await save("agent")).toBe("200");
  expect([await outcome(own.del(path)), await outcome(own.del(path))]).toEqual(["200", "404 agent_not_found"]);
  expect((await ok(own.get("/agents/"))).agents).toHaveLength(19);
});

test("rooms are listed newest first, by every label given, in pages", { tags: "postgres" }, async () => {
  const through = await newApp(server, team);
  const ids = [];
  for (const metadata of [
    { company: "a", job: 7 },
    { company: "a", job: "8" },
    { company: "b & c", "a.b": true },
    null,
  ]) {
    ids.unshift((await open({ through, metadata })).id);
  }
  await ok(through.post(`/rooms/${ids[2].toUpperCase()}/close`));
  const list = async (query) => (await ok(through.get(`/rooms?${query}`))).rooms.map(({ id }) => ids.indexOf(id));
  expect(await list("")).toEqual([0, 1, 2, 3]);
  expect(await list("metadata.company=a")).toEqual([2, 3]);
  expect(await list("metadata.company=a&metadata.job=7")).toEqual([3]);
  expect(await list("metadata.company=b+%26+c&metadata.a.b=true")).toEqual([1]);
  expect(await list("status=closed")).toEqual([2]);
  expect(await list(`limit=2&before=${ids[0]}`)).toEqual([1, 2]);
  expect([await list("metadata.company="), await list("metadata.company=A")]).toEqual([[], []]);
  for (const query of ["metadata[company]=a", "company=a", "metadata.company=%00", "metadata.__proto__=a"]) {
    expect([query, await outcome(through.get(`/rooms?${query}`))]).toEqual([query, "400 invalid_request"]);
  }
  await ok(through.manage("delete"));
});

test("wrong input is refused with its field, and never quotes a brief", async () => {
  const [side, other] = [newSide("buyer"), newSide("seller")];
  const cases = [
    [{ goal: " " }, "goal"],
    [{ sides: [side] }, "sides"],
    [{ sides: [side, other, newSide("third")] }, "sides"],
    [{ sides: [side, { ...other, ref: side.ref }] }, "sides"],
    [{ sides: [side, { ...other, name: side.name.toUpperCase() }] }, "sides"],
    [{ sides: [side, { ...other, ref: "system" }] }, "sides.1.ref"],
    [{ sides: [side, { ...other, brief: other.brief.repeat(300) }] }, "sides.1.brief"],
    [{ sides: [side, { ...other, brief: `${other.brief}\0` }] }, "sides.1.brief"],
    [{ sides: [side, { ...other, agent: "missing" }] }, "sides.1.agent"],
    [{ sides: [side, { ...other, secrets: [{}] }] }, "sides.1.secrets.0"],
    [{ metadata: { nested: {} } }, "metadata.nested"],
    [{ metadata: Object.fromEntries(range(1, 51).map((key) => [key, key])) }, "metadata"],
    [{ max_turns: 0 }, "max_turns"],
  ];
  for (const [fields, field] of cases) {
    const { status, body, text } = await app.post("/rooms", opening(fields));
    expect([status, body.error.field], text).toEqual([400, field]);
    expect(text).not.toContain("private position");
  }
  const broken = await app.post("/rooms", undefined, { body: '{"sides":[{"brief":Secretly we wait}]}' });
  expect([broken.body.error.code, broken.text.includes("Secret")]).toEqual(["invalid_json", false]);
  expect(await outcome(app.post("/rooms", opening({ goal: "x".repeat(300_000) })))).toBe("413 body_too_large");

  const room = await open({ buyerFields: { ref: "a/b c?ü%" }, buyer: [ask("Well?")] });
  await room.settled();
  expect(await ok(room.buyer.tell("Hi"))).toMatchObject({ channel: "corner", from: "a/b c?ü%", text: "Hi" });
  expect((await ok(app.get(`${room.path}/messages?side=`))).messages).toEqual([]);
  const paths = {
    "messages?side=nobody": "404 side_not_found",
    "messages?after=yesterday": "400 invalid_request",
    "messages?since=0": "400 invalid_request",
    "documents/first": "400 invalid_request",
    nothing: "404 route_not_found",
  };
  for (const [path, expected] of Object.entries(paths))
    expect(await outcome(app.get(`${room.path}/${path}`))).toBe(expected);
  expect(await outcome(app.get("/rooms/not-an-id"))).toBe("404 room_not_found");
});

test(
  "a retry with the same Idempotency-Key acts once, in parallel too, and only for that app",
  { tags: "postgres" },
  async () => {
    const [body, other] = [opening(), await newApp(server, team)];
    const replies = await times(4, () => ok(app.post("/rooms", body, withKey("1"))));
    expect(replies).toEqual(Array(4).fill({ id: replies[0].id, status: "talking" }));
    expect(await outcome(app.post("/rooms", opening(), withKey("1")))).toBe("409 idempotency_conflict");
    expect((await ok(other.post("/rooms", body, withKey("1")))).id).not.toBe(replies[0].id);

    const room = await open({ buyer: [ask("First?"), ask("Second?")] });
    const decide = () => ok(app.post(`${room.path}/decisions/${room.buyer.ref}`, { choice: "Yes" }, withKey("1")));
    for (const attempt of [decide, decide]) await room.settled().then(attempt);
    await times(3, () => ok(room.buyer.tell("Once", withKey("1"))));
    expect((await room.buyer.messages()).map(({ text }) => text)).toEqual(["First?", "Yes", "Second?", "Once"]);
  },
);

test("the webhook hears each change of status, signed, with no word of either side", async () => {
  const [through, inbox] = [await newApp(server, team), receiver.inbox()];
  expect(await ok(through.get("/webhook"))).toEqual({ webhook: null });
  await ok(through.post("/webhook", { url: receiver.inbox().url }));
  const { standard_secret } = await ok(through.post("/webhook", { url: inbox.url }));
  const script = { buyer: [giveUp("Zebra"), write("Zebra"), done()], seller: [done("Zebra")] };
  const room = await open({ through, metadata: { order: "7" }, ...script });
  const { buyer, seller } = room;
  await room.settled();
  await ok(buyer.tell("Zebra"));
  await room.settled();
  for (const side of [buyer, seller]) await ok(side.decide("approve"));
  await ok(room.close());
  await ok(through.post("/webhook/test"));

  await expect.poll(() => inbox.received().length).toBe(7);
  const events = inbox.received().map(({ body, headers }) => new Webhook(standard_secret).verify(body, headers));
  // Events arrive in no fixed order.
  events.sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at));
  expect(
    events.map(({ type, data }) => [data.status ?? type, data.asked_side ?? data.stuck_reason].join(" ").trim()),
  ).toEqual([
    "stuck gave_up",
    "talking",
    `needs_decision ${buyer.ref}`,
    `needs_decision ${seller.ref}`,
    "agreed",
    "closed",
    "webhook.test",
  ]);
  expect(events[4]).toMatchObject({
    type: "room.status_changed",
    data: { room_id: room.id, previous_status: "needs_decision", document_version: 1, metadata: { order: "7" } },
  });
  expect(JSON.stringify(events)).not.toMatch(/Zebra|private position/);
  expect([await outcome(through.del("/webhook")), await outcome(through.del("/webhook"))]).toEqual([
    "200",
    "404 webhook_not_found",
  ]);
});

test("an app's model is guarded, and its key is never shown or sent to a new address", async () => {
  const own = { provider: "openai-compatible", name: "own", baseUrl: model.url };
  const through = await newApp(server, team, { ...own, apiKey: " own-key\n" });
  const { text, body } = await team.owner.query("apps.get", { appId: through.appId });
  expect([body.ownModel.hasKey, text.includes("own-key")]).toEqual([true, false]);
  async function tryOut(settings, step) {
    model.script("connection test", step);
    const { works, message } = await ok(through.manage("testModel", { model: settings }));
    return [works, model.calls.at(-1).headers.authorization, message.includes("Account 12")];
  }
  const refusal = fail(403, {}, "Account 12 is closed");
  expect(await tryOut({ ...own, baseUrl: `http://${model.host}/` }, say("Hello"))).toEqual([
    true,
    "Bearer own-key",
    false,
  ]);
  expect(await tryOut({ ...own, baseUrl: `${model.url}/other` }, refusal)).toEqual([false, undefined, true]);
  expect(await tryOut(null, refusal)).toEqual([false, "Bearer house-key", false]);
  expect(await tryOut(own, fail(307, { location: `${model.url}/moved` }))).toEqual([false, "Bearer own-key", false]);
  expect(model.calls.at(-1).path).toBe("/v1/chat/completions");

  // The scripted server is allowed under its address, and not under this name.
  const barred = { ...own, baseUrl: model.url.replace("127.0.0.1", "localhost") };
  for (const path of ["setModel", "testModel"]) {
    expect(await outcome(through.manage(path, { model: barred }))).toMatch(/ destination_refused$/);
  }
});

test("an organization outlasts its apps, and an app takes its keys with it", { tags: "postgres" }, async () => {
  const leaving = await organization(server);
  const { owner, organizationId } = leaving;
  const through = await newApp(server, leaving);
  await open({ through });
  expect(await outcome(owner.mutate("organizations.delete", { organizationId }))).toBe("409 organization_has_apps");
  await ok(through.manage("delete"));
  expect(await outcome(post(`${server.url}/v1/rooms`, opening(), { token: through.key }))).toBe("401 invalid_app_key");
  await ok(owner.mutate("organizations.delete", { organizationId }));
});
