import { expect, onTestFinished, test } from "vitest";
import { inTask, startA2aSite } from "../../testing/a2a-agent";
import { get, ok } from "../../testing/http";
import { useRemoteAgents } from "../../testing/remote-seats";
import { MINUTE, seatedRoom } from "../../testing/rooms";
import { drafter, hostedSeat } from "../../testing/seats";

const { server, site, roomWith } = useRemoteAgents();
const repeated = (count, step) => Array.from({ length: count }, () => step);
const status = (code, headers) => (_request, response) =>
  response
    .status(code)
    .set(headers ?? {})
    .send("The agent's own words");
const result = (value) => (request, response) => response.json({ jsonrpc: "2.0", id: request.body.id, result: value });
const never = new Promise(() => undefined);

test.each([
  ["is down", repeated(5, status(503)), /status 503/],
  ["drops the connection", repeated(5, (request) => request.socket.destroy()), /could not be reached/],
  ["refuses its headers", [status(401)], /Check its headers/],
  ["redirects", [status(307, { location: "/elsewhere" })], /Redirects/],
  ["answers with a page", repeated(5, status(200)), /not A2A/],
  [
    "answers with other JSON",
    [{}, null, { task: {} }, { message: {} }, { task: { id: "1", status: {} } }].map(result),
    /not A2A/,
  ],
  ["answers with 3 MB", [(_request, response) => response.send("x".repeat(3e6))], /larger than/],
])("an agent that %s is stuck, and Resume sends the same message again", async (_, faults, detail) => {
  const agent = site.agent(["Back again."]);
  agent.faults.push(...faults);
  const { room, ada, bo, said, settled } = await roomWith(agent);
  await ok(bo.say("Hello"));
  const { stuck } = (await settled({ hurry: true })).hosted;
  expect(stuck).toEqual({ reason: "model_failed", detail: expect.stringMatching(detail), canResume: true });
  expect((await room.log()).at(-1)).toMatchObject({ event: "stuck" });
  expect(JSON.stringify(await room.log())).not.toContain("own words");
  const ids = agent.requests.flatMap(({ body }) => body?.params.message.messageId ?? []);
  expect([ids.length, new Set(ids).size]).toEqual([faults.length, 1]);

  await ok(ada.act("seats.tryNow"));
  await settled();
  expect(await said()).toEqual(["Back again."]);
});

test("an answer that is lost on its way is asked for under the same id, and one is posted", async () => {
  const agent = site.agent(["Lost.", "Found."]);
  agent.faults.push((request, response, next) => {
    response.json = () => request.socket.destroy();
    next();
  });
  const { bo, said, settled } = await roomWith(agent);
  await ok(bo.say("Hello"));
  await settled({ hurry: true });
  expect(await said()).toEqual(["Found."]);
  expect(agent.heard[1].messageId).toBe(agent.heard[0].messageId);
});

test("an answer that cannot be carried out leaves nothing, and the agent is told why until it is stuck", async () => {
  const write = { tool: "write_document", base_version: 0, text: "Half done" };
  const steps = [
    ["Words", { tool: "leave_room" }],
    ["Words", write, { tool: "approve_document", version: 7 }],
    ["Nul \0", { tool: "ask_person", content: "?", "\0": 1 }],
    ["x".repeat(100_000), write],
    { price: 900 },
    "Sense.",
  ];
  const agent = site.agent(steps);
  const { room, ada, bo, said, settled } = await roomWith(agent);
  await ok(bo.say("Hello"));
  expect((await settled()).hosted.stuck.detail).toBe("The agent gave no valid move in 4 attempts.");
  await ok(ada.act("seats.tryNow"));
  await settled();
  expect(agent.heard.map(({ news }) => news.last_answer_not_carried_out)).toEqual([
    undefined,
    expect.stringContaining("tool"),
    expect.stringContaining("version"),
    expect.stringContaining("text"),
    undefined,
    expect.stringContaining("names a `tool`"),
  ]);
  expect(await said()).toEqual(["Sense."]);
  expect((await get(`${room.api}/document`)).status).toBe(404);
});

test("a task that fails is started anew, and one that the agent has lost starts the conversation anew", async () => {
  const agent = site.agent([
    inTask("Oops", { state: "FAILED" }),
    inTask("Go on?", { state: "INPUT_REQUIRED" }),
    "Who are you?",
  ]);
  const { bo, said, settled } = await roomWith(agent);
  await ok(bo.say("Hello"));
  await settled({ hurry: true });
  const error = { code: -32001, message: "No such task" };
  agent.faults.push((request, response) => response.json({ jsonrpc: "2.0", id: request.body.id, error }));
  await ok(bo.say("Yes"));
  await settled({ hurry: true });
  expect(await said()).toEqual(["Go on?", "Who are you?"]);
  expect(agent.heard[1].messageId).not.toBe(agent.heard[0].messageId);
  expect(agent.heard[2].news.messages.map(({ content }) => content)).toEqual(
    expect.arrayContaining(["Hello", "Go on?", "Yes"]),
  );
});

test("an agent that takes no data part gets the news as text alone", async () => {
  const agent = site.agent(["Read it."]);
  const error = { code: -32005, message: "Text only" };
  agent.faults.push((request, response) => response.json({ jsonrpc: "2.0", id: request.body.id, error }));
  const { bo, said, settled } = await roomWith(agent);
  await ok(bo.say("Hello"));
  await settled();
  expect([await said(), agent.heard]).toMatchObject([
    ["Read it."],
    [{ news: undefined, text: expect.stringContaining("Hello") }],
  ]);
});

test("an address in a card is guarded like any other", async () => {
  const unlisted = await startA2aSite();
  onTestFinished(unlisted.stop);
  const hidden = unlisted.agent(["Reached."]);
  const { bo, settled } = await roomWith(site.agent([], { endpoint: `${hidden.url}/rpc` }));
  await ok(bo.say("Hello"));
  expect((await settled()).hosted.stuck.detail).toMatch(/The call was stopped/);
  expect(hidden.requests).toEqual([]);
});

test("a guest's calls that hang hold up no hosted agent", { tags: "postgres" }, async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const agents = Array.from({ length: 5 }, () => site.agent([() => released.then(() => "At last.")]));
  const rooms = await Promise.all(agents.map((agent) => roomWith(agent)));
  for (const { bo } of rooms) await ok(bo.say("Hello"));
  const called = () => agents.filter(({ heard }) => heard.length > 0).length;
  await expect.poll(called).toBe(4);
  const room = await seatedRoom(server, { terms: [{ key: "price", min: 1, max: 9, step: 1 }] });
  const bo = await room.join("Bo");
  await hostedSeat(server, room, "Cy", { mandate: { price: { want: "low", limit: 5 } } });
  await ok(drafter(room, bo).write({ values: { price: 9 } }));
  await expect.poll(async () => (await room.view()).documentVersion).toBe(2);
  expect(called()).toBe(4);
  release();
  for (const { said, settled } of rooms) expect(await settled().then(said)).toEqual(["At last."]);
});

test("a slow task is still followed after a crash", { tags: "postgres" }, async () => {
  let finish;
  const agent = site.agent([inTask("Done.", { until: new Promise((resolve) => (finish = resolve)) })]);
  const { bo, said, settled } = await roomWith(agent);
  await ok(bo.say("Hello"));
  await expect.poll(() => agent.requests.length).toBeGreaterThan(3);
  await server.restart({ signal: "SIGKILL" });
  finish();
  await settled();
  expect([await said(), agent.heard.length]).toEqual([["Done."], 1]);
});

test("a task that never ends is canceled after an hour, and Resume starts another", async () => {
  const agent = site.agent([inTask("Never", { until: never }), "Quickly now."]);
  const { ada, bo, said, settled } = await roomWith(agent);
  await ok(bo.say("Hello"));
  await expect.poll(() => agent.requests.length).toBeGreaterThan(3);
  await server.advanceClock(61 * MINUTE);
  expect((await settled()).hosted.stuck.detail).toMatch(/not done in an hour/);
  expect(agent.canceled).toHaveLength(1);
  await ok(ada.act("seats.tryNow"));
  await settled();
  expect(await said()).toEqual(["Quickly now."]);
});
