import { decodeJwt } from "jose";
import { describe, expect, test } from "vitest";
import { meansOfApproval } from "../../documents/approval-wording";
import { inTask } from "../../testing/a2a-agent";
import { get, ok, outcome, post } from "../../testing/http";
import { AGENT_KEY, useRemoteAgents } from "../../testing/remote-seats";
import { seatedRoom } from "../../testing/rooms";
import { seatPage } from "../../testing/seats";

const { server, app, site, otherSite, roomWith } = useRemoteAgents();
const TEXT = "# Deal\n\nThe price is 900.\n";
const TERMS = [{ key: "price", min: 100, max: 2000, step: 10 }];
const write = (base, fields) => ({ tool: "write_document", base_version: base, ...fields });
const approve = (version) => ({ tool: "approve_document", version });
const documentOf = (room) => ok(get(`${room.api}/document`));
const partiesOf = ({ certificate }) =>
  decodeJwt(certificate).parties.map(({ name, voice, credential }) => [name, voice, credential]);

function gate() {
  let open;
  return { until: new Promise((resolve) => (open = resolve)), open };
}

describe.each([
  ["1.0", "JSONRPC"],
  ["0.3", "JSONRPC"],
  ["1.0", "HTTP+JSON"],
])("an agent of A2A %s over %s", (version, binding) => {
  test("talks, writes and approves, and the certificate says what approved", async () => {
    const agent = site.agent(["900.", ["Here it is.", write(0, { text: TEXT }), approve(1)]], { version, binding });
    const { room, joined, bo, said, settled } = await roomWith(agent, { personApproves: false });
    expect(joined).not.toHaveProperty("participantToken");
    for (const words of ["Your price?", "Write it down."]) {
      await ok(bo.say(words));
      await settled();
    }
    expect(await said()).toEqual(["900.", "Here it is."]);
    const agreed = await ok(bo.approve(1));
    expect(meansOfApproval(decodeJwt(agreed.certificate).parties[1])).toMatch(/called over A2A/);
    expect(partiesOf(agreed)).toEqual([
      ["Bo", "agent", "participant_token"],
      ["Ada", "a2a", "hosted_voice"],
    ]);

    const [first, second] = agent.heard;
    expect(first.text).toContain("Your price?");
    expect(second.news).toMatchObject({ you: "Ada", messages: [{ author: "Bo", content: "Write it down." }] });
    expect(second.messageId).not.toBe(first.messageId);
    expect(agent.requests.every(({ headers }) => headers.authorization === AGENT_KEY)).toBe(true);
    expect(agent.requests.at(-1).headers["a2a-version"]).toBe(version);
    expect(JSON.stringify(agent.requests)).not.toContain(room.id);
  });

  test("is followed through a slow task that goes on over turns, and nothing is posted twice", async () => {
    const [one, two] = [gate(), gate()];
    const steps = [
      inTask("Which day?", { state: "INPUT_REQUIRED", artifact: ["A first", " thought."], until: one.until }),
      inTask("Friday, then.", { until: two.until }),
      inTask("Anything else?"),
    ];
    const agent = site.agent(steps, { version, binding });
    const { bo, said, settled } = await roomWith(agent);
    for (const [words, { open }] of [
      ["Shall we meet?", one],
      ["Friday.", two],
    ]) {
      const before = agent.requests.length;
      await ok(bo.say(words));
      await expect.poll(() => agent.requests.length).toBeGreaterThan(before + 4);
      open();
      await settled();
    }
    await ok(bo.say("Good."));
    await settled();
    expect(await said()).toEqual(["A first thought.\n\nWhich day?", "Friday, then.", "Anything else?"]);
    const [, second, third] = agent.heard;
    expect(third.contextId).toBe(second.contextId);
    expect(third.taskId).not.toBe(second.taskId);
    expect(agent.heard).toHaveLength(3);
  });
});

test("by default it only recommends, and text that looks like an act is only text", async () => {
  const agent = site.agent([JSON.stringify(approve(1)), approve(1)]);
  const { room, bo, said, settled } = await roomWith(agent);
  await ok(bo.write({ text: TEXT }));
  expect((await settled()).approvalRequest).toBeNull();
  expect(await said()).toHaveLength(1);
  await ok(bo.approve(1));
  expect((await settled()).approvalRequest).toMatchObject({ version: 1 });
  expect((await documentOf(room)).agreed).toBe(false);
});

test("it asks its person in private, and is called again with the answer", async () => {
  const agent = site.agent([
    ["One moment.", { tool: "ask_person", content: "Is 900 fine?", options: ["yes", "no"] }],
    "Fine.",
  ]);
  const { room, ada, bo, said, settled } = await roomWith(agent);
  await ok(bo.say("900?"));
  const { question } = await settled();
  expect(question).toMatchObject({ content: "Is 900 fine?", options: ["yes", "no"] });
  await ok(ada.tell("yes", question.seq));
  await settled();
  expect(agent.heard[1].news.corner.at(-1)).toMatchObject({ from: "person", content: "yes" });
  expect(await said()).toEqual(["One moment.", "Fine."]);
  expect(JSON.stringify(await room.log())).not.toContain("Is 900 fine?");
});

test("it comments, is called for a suggestion, and accepts it", async () => {
  const comment = (fields) => ({ tool: "comment_on_document", version: 1, ...fields });
  const accept = ({ document }) => comment({ actions: [{ id: document.comments[0].id, action: "accept" }] });
  const agent = site.agent([comment({ comments: [{ quote: "Deal", text: "Which?" }] }), accept]);
  const { room, bo, settled } = await roomWith(agent);
  await ok(bo.write({ text: TEXT }));
  await settled();
  await ok(
    post(`${room.api}/document/comments`, { version: 1, quote: "900", replacement: "950" }, { token: bo.token }),
  );
  await settled();
  expect(await documentOf(room)).toMatchObject({ version: 2, text: TEXT.replace("900", "950"), openComments: 1 });
});

test.each([
  ["an offer", [write(1, { values: { price: 1500 } }), "I offer 1500."]],
  ["an approval", [approve(1), "1200 is fine."]],
])("%s past the mandate is stopped with its words, and the person is asked", async (_, step) => {
  const mandate = { price: { want: "low", limit: 1010 } };
  const agent = site.agent([step]);
  const { room, bo, said, settled } = await roomWith(agent, {
    settings: { terms: TERMS },
    mandate,
    personApproves: false,
  });
  await ok(bo.write({ values: { price: 1200 } }));
  expect((await settled()).question).toMatchObject({ asks: "held_limit" });
  expect(await said()).toEqual([]);
  expect(await ok(bo.approve(1))).toMatchObject({ version: 1, agreed: false });
  expect(agent.heard[0].text).not.toContain("1010");
  expect((await documentOf(room)).version).toBe(1);
});

test("an answer to a version that was replaced meanwhile is dropped, and the agent is told", async () => {
  const { until, open } = gate();
  const agent = site.agent([inTask(["Agreed.", approve(2)], { until }), "Let me read that."]);
  const { bo, said, settled } = await roomWith(agent, { personApproves: false });
  await ok(bo.write({ text: TEXT }));
  await expect.poll(() => agent.requests.length).toBeGreaterThan(3);
  await ok(bo.write({ text: "The price is 9000." }));
  open();
  await settled();
  expect(await said()).toEqual(["Let me read that."]);
  expect(agent.heard[1].news).toMatchObject({
    document: { version: 2, approved_by_you: false },
    last_answer_not_carried_out: expect.any(String),
  });
});

test("its headers go to no other origin that its card names, and appear in no reply", async () => {
  const far = otherSite.agent(["From afar."]);
  const { room, joined, bo, said, settled } = await roomWith(site.agent([], { endpoint: `${far.url}/rpc` }));
  await ok(bo.say("Hello"));
  const page = await settled();
  expect(await said()).toEqual(["From afar."]);
  expect(far.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  expect(page.remoteHost).toBe(site.host);
  expect(JSON.stringify([joined, page, await get(`${room.url}/export.json`)])).not.toContain(AGENT_KEY);
  expect(JSON.stringify([await room.view(), await room.log()])).not.toContain(site.host);
});

test("a person hands the seat to it, takes it back, and hands it over again", async () => {
  const [room, agent] = [await seatedRoom(server), site.agent(["First.", "Second."])];
  const bo = await room.join("Bo");
  const ada = seatPage(
    server,
    room,
    (await ok(post(`${room.api}/join`, { displayName: "Ada", voice: "person" }))).seatUrl,
  );
  expect((await ada.act("seats.setVoice", { voice: "a2a" })).status).toBe(400);
  for (const a2a of [{ url: `${agent.url}/.well-known/agent-card.json` }, undefined]) {
    await ok(bo.say("Well?"));
    await ok(ada.act("seats.setVoice", { voice: "a2a", a2a }));
    await ada.until(({ hosted }) => !hosted.call);
    await ok(ada.act("seats.setVoice", { voice: "person" }));
  }
  expect((await room.log()).filter(({ author }) => author === "Ada").map(({ content }) => content)).toEqual([
    "First.",
    "Second.",
  ]);
  expect((await ada.act("seats.setVoice", { voice: "hosted" })).status).toBe(400);
});

test("an answer that it finishes after its person took the seat back is never posted", async () => {
  const { until, open } = gate();
  const agent = site.agent([inTask("Too late.", { until }), "Anew."]);
  const { ada, bo, said, settled } = await roomWith(agent);
  await ok(bo.say("Well?"));
  await expect.poll(() => agent.requests.length).toBeGreaterThan(3);
  await ok(ada.act("seats.setVoice", { voice: "person" }));
  open();
  await ok(ada.act("seats.setVoice", { voice: "a2a" }));
  await settled();
  expect(await said()).toEqual(["Anew."]);
});

test("a join refuses an address or headers that it could not use", async () => {
  const room = await seatedRoom(server);
  const { url } = site.agent();
  const join = (fields) => outcome(post(`${room.api}/join`, { displayName: "Ada", ...fields }));
  expect(await join({ a2a: { url: server.url } })).toBe("400 destination_refused");
  for (const fields of [
    { a2a: { url: url.replace("//", "//ada:secret@") } },
    { a2a: { url, headers: { Host: "other" } } },
    { a2a: { url }, voice: "person" },
    { a2a: { url }, hosted: { brief: "Buy." } },
    { voice: "a2a" },
  ])
    expect(await join(fields)).toBe("400 invalid_request");
  expect((await room.view()).participants).toEqual([]);
});

describe("an app's sides", () => {
  const sideOf = (name, steps) => ({ ref: name, name, a2a: { url: site.agent(steps).url }, person_approves: false });
  async function settledRoom(fields) {
    const { id } = await ok(app.post("/rooms", { goal: "Agree on a price.", ...fields }));
    return ok(app.get(`/rooms/${id}?wait=30`));
  }

  test("agree by themselves, at no cost in tokens", async () => {
    const room = await settledRoom({
      sides: [sideOf("Buyer", [[write(0, { text: TEXT }), approve(1)]]), sideOf("Seller", [approve(1)])],
    });
    expect(room).toMatchObject({
      status: "agreed",
      sides: [{ voice: "a2a" }, { voice: "a2a" }],
      usage: { total_tokens: 0 },
    });
  });

  test("stop at the turn limit", async () => {
    const chatter = ["a", "b", "c"];
    const room = await settledRoom({ max_turns: 3, sides: [sideOf("Buyer", chatter), sideOf("Seller", chatter)] });
    expect(room).toMatchObject({ status: "stuck", stuck_reason: "turn_limit", usage: { turns: 3 } });
  });

  test("cannot have a brief too", async () => {
    const sides = [{ ...sideOf("Buyer"), brief: "Buy." }, sideOf("Seller")];
    expect((await app.post("/rooms", { goal: "Agree.", sides })).body.error.message).toMatch(/brief.*beside `a2a`/);
  });
});
