import { beforeAll, describe, expect, test } from "vitest";
import { newApp, useHostedServer } from "../testing/hosted";
import { ok, outcome, range, times } from "../testing/http";
import { DAY } from "../testing/rooms";
import { ask, done, edit, fail, giveUp, pass, reply, say, write } from "../testing/scripted-model";
import { MOVE_SCHEMA } from "../agents/model/move";

const { server, model, team, app, open } = useHostedServer(async () => ({ ANTHROPIC_API_KEY: "the operator's" }));
const corner = async (side) => (await side.messages()).filter(({ channel }) => channel === "corner");

const FORMATS = [
  {
    title: "OpenAI's format",
    own: { provider: "openai-compatible", name: "own-model" },
    path: "/v1/chat/completions",
    headers: { authorization: "Bearer own-key" },
    body: { response_format: { type: "json_schema", json_schema: { strict: true, schema: MOVE_SCHEMA } } },
  },
  {
    title: "Anthropic's format",
    own: { provider: "anthropic", name: "claude-sonnet-4-5" },
    path: "/v1/messages",
    headers: { "x-api-key": "own-key" },
    body: { output_config: { format: { type: "json_schema", schema: MOVE_SCHEMA } } },
  },
];

describe.each(FORMATS)("in $title", ({ own, ...wire }) => {
  let through;
  beforeAll(async () => {
    through = await newApp(server, team, { ...own, baseUrl: model.url, apiKey: "own-key" });
  });

  test("a room goes from talks through a question and a change request to agreement", async () => {
    const room = await open({ through, buyer: [say("I offer 900.")], metadata: { order: 7 } });
    const { buyer, seller } = room;
    expect(await seller.thinking()).toMatchObject({ path: wire.path, headers: wire.headers, body: wire.body });
    expect(await room.view()).toMatchObject({ status: "talking", document: null, pending_decision: null });
    expect(await outcome(buyer.approve(1))).toBe("409 no_document");

    const [question, answer, change] = [seller.privateWord(), seller.privateWord(), buyer.privateWord()];
    seller.script(ask(question, ["Yes", "No"]), write("Price: 950"), done("Good."));
    buyer.script(done());
    expect(await room.settled()).toMatchObject({
      status: "needs_decision",
      pending_decision: { id: seller.ref, question, options: ["Yes", "No"] },
    });
    expect(await outcome(buyer.decide("Yes"))).toBe("409 no_pending_decision");
    expect(await ok(seller.decide(answer))).toMatchObject({ status: "talking", pending_decision: null });

    expect((await room.settled()).pending_decision).toMatchObject({ id: buyer.ref, options: ["approve"] });
    expect(seller.calls()[1].room.messages.at(-1)).toEqual({ channel: "corner", from: "your_side", text: answer });
    expect((await ok(seller.approve(1))).document.approvals).toEqual({ [buyer.ref]: false, [seller.ref]: true });

    buyer.script(write("Price: 950, delivered"), done());
    seller.script(done());
    await ok(buyer.decide(change));
    expect((await room.settled()).document).toEqual({
      version: 2,
      text: "Price: 950, delivered",
      approvals: { [buyer.ref]: false, [seller.ref]: false },
    });
    for (const stale of [await buyer.approve(1), await buyer.decide("approve", { version: 1 })]) {
      expect([stale.status, stale.body.error]).toMatchObject([409, { code: "stale_version", current_version: 2 }]);
    }
    expect((await ok(buyer.decide(" Approve."))).pending_decision.id).toBe(seller.ref);
    expect(await ok(seller.decide("approve"))).toMatchObject({
      status: "agreed",
      pending_decision: null,
      usage: { turns: 8, input_tokens: 800, output_tokens: 80, total_tokens: 880 },
      metadata: { order: 7 },
    });

    expect((await ok(seller.approve(2))).status).toBe("agreed");
    expect(await outcome(buyer.tell("One more thing"))).toBe("409 room_agreed");
    expect(await room.said()).toEqual(["I offer 900.", "Here is a draft.", "Good.", "Here is a draft."]);
    expect(await ok(through.get(`${room.path}/documents/1`))).toMatchObject({ from: seller.ref, text: "Price: 950" });
    expect(await outcome(through.get(`${room.path}/documents/3`))).toBe("404 version_not_found");
    expect(await corner(seller)).toMatchObject([
      { from: seller.ref, role: "agent", text: expect.stringContaining(question) },
      { from: seller.ref, role: "side", text: answer },
      { from: "system", role: "system" },
    ]);
    expect(JSON.stringify(await buyer.messages())).not.toMatch(new RegExp(`${question}|${answer}`));
    expect(JSON.stringify(await seller.messages())).not.toContain(change);
    for (const side of [buyer, seller])
      expect(side.calls().every(({ system }) => system.includes(side.brief))).toBe(true);
  });

  test("an agent gives up in private, and a word from either side resumes the room", async () => {
    const room = await open({ through });
    const why = room.buyer.privateWord();
    room.buyer.script(giveUp(why));
    const stuck = await room.settled();
    expect(stuck).toMatchObject({ status: "stuck", stuck_reason: "gave_up" });
    expect(JSON.stringify([stuck, await room.seller.messages()])).not.toContain(why);
    expect(await corner(room.buyer)).toMatchObject([{ role: "agent", text: why }]);
    await ok(room.seller.tell(room.seller.privateWord()));
    await room.seller.thinking();
    expect(await room.view()).toMatchObject({ status: "talking", stuck_reason: null, stuck_detail: null });
    await ok(room.close());
  });

  test("closing ends the call in flight, and nothing follows", async () => {
    const room = await open({ through, buyer: [write("Terms")] });
    const call = await room.seller.thinking();
    expect((await ok(room.close())).status).toBe("closed");
    await expect.poll(() => call.state).toBe("dropped");
    const { buyer } = room;
    for (const late of [buyer.tell("Hi"), buyer.decide("Yes"), buyer.approve(1)]) {
      expect(await outcome(late)).toBe("409 room_closed");
    }
    expect(await ok(room.close())).toMatchObject({ status: "closed", usage: { turns: 1 } });
    expect(room.seller.calls()).toHaveLength(1);
  });

  test("a malformed answer is explained and retried, a few times", async () => {
    const fenced = `<think>{hm}</think>\n\`\`\`json\n${JSON.stringify({ move: "Say", text: "Hello" })}\n\`\`\``;
    const room = await open({
      through,
      buyer: ["", done(), say("a\0b"), fenced],
      seller: ["Sure!", "{", say(" "), "[]"],
    });
    expect(await room.settled()).toMatchObject({
      stuck_reason: "model_failed",
      usage: { turns: 1, total_tokens: 880 },
    });
    expect(await room.said()).toEqual(["Hello"]);
    expect(room.buyer.calls().map((call) => call.room.your_last_answer_was_refused)).toEqual([
      undefined,
      expect.stringContaining("JSON"),
      expect.stringContaining("no document"),
      expect.stringContaining("NUL"),
    ]);
  });

  test("a refusal by the provider is not retried, and its words reach nobody", async () => {
    const room = await open({ through, buyer: [({ system }) => fail(401, {}, system)] });
    expect(await room.settled()).toMatchObject({
      stuck_reason: "model_failed",
      stuck_detail: "The model's server answered with status 401.",
    });
    expect([(await room.buyer.messages()).length, room.buyer.calls().length]).toEqual([1, 1]);
    expect((await ok(room.close())).status).toBe("closed");
  });

  test("a 429 is waited out for as long as it says, and an outage for a few attempts", async () => {
    /** Moves the clock, and has the server look for due turns by running another room to its end. */
    async function pass(seconds) {
      await (await open({ buyer: [giveUp("")] })).settled();
      await server.advanceClock(seconds * 1000);
      await (await open({ buyer: [giveUp("")] })).settled();
    }
    const outage = range(1, 5).map(() => fail(503));
    const room = await open({ through, buyer: [fail(429, { "retry-after": "600" }), say("At last")], seller: outage });
    await expect.poll(() => room.buyer.calls().length).toBe(1);
    await pass(500);
    expect(room.buyer.calls()).toHaveLength(1);
    await pass(100);
    while ((await room.view()).status === "talking") await pass(10);
    expect(await room.view()).toMatchObject({
      stuck_reason: "model_failed",
      stuck_detail: expect.stringContaining("503"),
    });
    expect([await room.said(), room.seller.calls().length]).toEqual([["At last"], 5]);
  });
});

test("an older Anthropic model is asked through a tool, and an app with no key is lent none", async () => {
  const own = { provider: "anthropic", name: "claude-3-haiku-20240307", baseUrl: `${model.url}/messages/` };
  const room = await open({ through: await newApp(server, team, own), buyer: [ask("May I?")] });
  expect((await room.settled()).pending_decision.question).toBe("May I?");
  const [{ body, headers }] = room.buyer.calls();
  expect(body.tools).toMatchObject([{ input_schema: MOVE_SCHEMA }]);
  expect(JSON.stringify(headers)).not.toMatch(/operator|house-key/);
  expect((await ok(room.close())).pending_decision).toBeNull();
});

test("both sides may approve while the agents still talk, and the same text is no new version", async () => {
  const room = await open({ buyer: [write("Terms")] });
  await room.seller.thinking();
  await ok(room.buyer.approve(1));
  room.seller.script(write("Terms"));
  const call = await room.buyer.thinking();
  expect(await ok(room.seller.approve(1))).toMatchObject({ status: "agreed", document: { version: 1 } });
  await expect.poll(() => call.state).toBe("dropped");
  expect(await ok(room.close())).toMatchObject({
    status: "closed",
    document: { approvals: { [room.buyer.ref]: true } },
  });
});

test("a move is dropped if its side spoke while the agent was thinking", async () => {
  const room = await open();
  await room.buyer.thinking();
  await ok(room.buyer.tell("Offer 800, not more."));
  room.buyer.script(say("I offer 900."), say("I offer 800."));
  room.seller.script(giveUp(""));
  expect((await room.settled()).usage).toMatchObject({ turns: 2, total_tokens: 330 });
  expect(await room.said()).toEqual(["I offer 800."]);
});

test("the turn cap is 40, and resuming grants as many again", async () => {
  const talk = (count) => range(1, count).map((turn) => say(`Turn ${turn}`));
  const usual = await open({ buyer: talk(21), seller: talk(21) });
  expect(await usual.settled()).toMatchObject({ status: "stuck", stuck_reason: "turn_limit", usage: { turns: 40 } });

  const short = await open({ max_turns: 2, buyer: [write("Terms"), say("Well?")], seller: talk(2) });
  await short.settled();
  await ok(short.buyer.tell("Go on."));
  expect(await short.settled()).toMatchObject({ stuck_reason: "turn_limit", usage: { turns: 4 } });
  await ok(short.buyer.approve(1));
  expect(await ok(short.seller.approve(1))).toMatchObject({ status: "agreed", stuck_reason: null });
});

test("long talks are fitted to the window, and cut further when the model objects", async () => {
  const own = { provider: "openai-compatible", name: "small", baseUrl: model.url, contextTokens: 4096 };
  const long = range(1, 6).map((turn) => say(`${turn} ${"word ".repeat(120)}`));
  const room = await open({ through: await newApp(server, team, own), buyer: [ask("Limit?"), ...long], seller: long });
  await room.settled();
  await ok(room.buyer.decide("Never above 950."));
  const { room: full, system, body } = await room.buyer.thinking();
  expect(Buffer.byteLength(system + JSON.stringify(full)) / 3 + body.max_tokens).toBeLessThanOrEqual(4096);
  expect(full.older_messages_left_out).toBeGreaterThan(0);
  room.buyer.script(fail(400, {}, "This model's maximum context length is 2048 tokens."));
  const { room: cut } = await room.buyer.thinking();
  expect(cut.messages.length).toBeLessThan(full.messages.length);
  expect(cut.messages.map(({ text }) => text)).toEqual(
    expect.arrayContaining(["Never above 950.", long[5].text.trim()]),
  );
  await ok(room.close());
});

test("a cut-off answer is charged and asked for again with more room, up to the app's cap", async () => {
  const own = { provider: "openai-compatible", name: "thinker", baseUrl: model.url, answerTokens: 20_000 };
  const content = `<think>Perhaps ${JSON.stringify(say("Draft"))}`;
  const usage = { prompt_tokens: 100, completion_tokens: 900 };
  const cut = reply({ choices: [{ message: { content }, finish_reason: "length" }], usage });
  const room = await open({
    through: await newApp(server, team, own),
    buyer: [cut, say("Hi")],
    seller: [cut, cut, cut],
  });
  expect(await room.settled()).toMatchObject({
    stuck_detail: expect.stringContaining("token limit"),
    usage: { turns: 1, total_tokens: 4110 },
  });
  expect(await room.said()).toEqual(["Hi"]);
  expect(room.buyer.calls().map(({ body }) => body.max_tokens)).toEqual([16_384, 20_000]);
});

test("an agent may send edits or pass, and is told who spoke", async () => {
  const room = await open({
    buyer: [write("Price: 900, cash."), pass()],
    seller: [edit([{ old: "800", new: "950" }]), edit([{ old: "900", new: "950" }], "More."), giveUp("")],
  });
  expect(await room.settled()).toMatchObject({
    document: { version: 2, text: "Price: 950, cash." },
    usage: { turns: 4 },
  });
  expect(await room.said()).toEqual(["Here is a draft.", "More."]);
  const { room: seen } = room.seller.calls()[1];
  expect(seen.your_last_answer_was_refused).toContain("not in the text");
  expect(seen.messages[0]).toEqual({
    channel: "talks",
    from: "other_agent",
    author: room.buyer.name,
    text: "Here is a draft.",
  });
});

describe("privacy", () => {
  test.each([
    ["repeating it", say("17,500, 18,500 or 19,500?"), say("18.5k it is.")],
    ["recommending it", write("Price: 18,500"), done("Agreed.")],
    ["editing around it", write("Price: 18,500"), edit([{ old: "Price", new: "Sum" }], "Agreed.")],
  ])("a secret that the other side guessed goes to the side before %s", async (_, guess, accept) => {
    const room = await open({ buyerFields: { secrets: [18500] }, buyer: [say("Well?"), accept], seller: [guess] });
    const { buyer, seller } = room;
    expect((await room.settled()).pending_decision).toMatchObject({
      id: buyer.ref,
      options: ["try again", "allow it once", "give up"],
    });
    expect([buyer.calls().length, (await room.said()).length]).toEqual([2, 2]);
    buyer.script(accept);
    seller.script(giveUp(""));
    await ok(buyer.decide("allow it once"));
    await room.settled();
    expect((await room.said()).at(-1)).toBe(accept.text);
  });

  test("a move that repeats the brief is held, and the agent is told", async () => {
    const room = await open({ seller: [giveUp("")] });
    const { brief } = room.buyer;
    room.buyer.script(say(brief.toUpperCase()), ask("Which?", [brief]), say("We are in no hurry."));
    await room.settled();
    expect(await room.said()).toEqual(["We are in no hurry."]);
    expect(room.buyer.calls()[1].room.your_last_answer_was_refused).toContain("repeated words from the brief");
    expect(await corner(room.buyer)).toMatchObject([{ role: "system" }, { role: "system" }]);
    expect(JSON.stringify([await room.seller.messages(), room.seller.calls()[0].room])).not.toContain("held back");
  });

  test("after three holds the side is asked, and may allow a secret once or give up", async () => {
    const leaks = [say("Up to $18,500."), write("Price: 18.500,00"), say("18.5k at most")];
    const room = await open({
      buyerFields: { secrets: [18500, "Acme"] },
      buyer: leaks,
      seller: [say("18 500, then?")],
    });
    const { buyer } = room;
    expect(await room.settled()).toMatchObject({
      document: null,
      pending_decision: { id: buyer.ref, options: ["try again", "allow it once", "give up"] },
    });
    buyer.script(say(buyer.brief), say("18,500 is my offer."), ...range(1, 3).map(() => say("18500, says ACME.")));
    await ok(buyer.decide("Allow it once"));
    await room.settled();
    expect(await room.said()).toEqual(["18,500 is my offer.", "18 500, then?"]);
    expect(await ok(buyer.decide("give up"))).toMatchObject({ status: "stuck", stuck_reason: "gave_up" });
  });

  test("a side keeps the template that it was opened with", async () => {
    const template = { key: "changing", name: "Changing" };
    await ok(app.post("/agents", { ...template, instructions: "First wording" }));
    const room = await open({ sellerFields: { agent: "changing" } });
    await ok(app.post("/agents", { ...template, instructions: "Second wording" }));
    await ok(app.del("/agents/changing"));
    room.buyer.script(say("Hello"));
    expect((await room.seller.thinking()).system).toContain("First wording");
    expect(room.buyer.calls()[0].raw).not.toContain("wording");
    await ok(room.close());
  });
});

test("times rise strictly, so a reader who follows `after` gets each message once", async () => {
  const room = await open({ buyer: [write("One"), write("Three")], seller: [write("Two")] });
  const followed = [];
  const follow = async (query) =>
    followed.push(...(await room.buyer.messages(`${query}&after=${followed.at(-1)?.created_at ?? ""}`)));
  const following = (async () => {
    while (await follow("limit=2&wait=30")) if (followed.at(-1).text === "The room is closed.") return;
  })();
  await expect.poll(async () => (await room.view()).document?.version).toBe(3);
  await times(8, (index) => ok(room.buyer.tell(`Note ${index}`)));
  await ok(room.close());
  await following;
  expect(followed).toEqual(await room.buyer.messages());
  expect(new Set(followed.map((message) => message.created_at)).size).toBe(15);
  expect(await room.buyer.messages(`wait=55&after=${followed.at(-1).created_at.replace("Z", "+00:00")}`)).toEqual([]);
  expect((await ok(app.get(`${room.path}/messages?limit=6`))).has_more).toBe(true);
});

test("the ledger counts every call, and the month's budget stops the talks until the next month", async () => {
  const through = await newApp(server, team);
  const { appId } = through;
  await ok(through.manage("update", { name: "Thrifty", monthlyTokens: 200 }));
  const room = await open({ through, buyer: [say("One"), giveUp("")], seller: [say("Two")] });
  expect(await room.settled()).toMatchObject({ stuck_reason: "token_budget", usage: { total_tokens: 220 } });
  expect(room.buyer.calls()[0]).toMatchObject({
    headers: { authorization: "Bearer house-key" },
    body: { model: "house-model" },
  });
  await ok(room.buyer.tell("Go on."));
  expect((await room.settled()).stuck_reason).toBe("token_budget");
  expect(await ok(team.owner.query("apps.get", { appId }))).toMatchObject({
    tokensThisMonth: 220,
    chargedTo: "Founder",
  });
  const days = await ok(team.owner.query("apps.usage", { appId }));
  expect(days.filter(({ calls }) => calls > 0)).toMatchObject([{ calls: 2, inputTokens: 200, outputTokens: 20 }]);

  await server.advanceClock(31 * DAY);
  await ok(room.buyer.tell("A new month."));
  expect((await room.settled()).stuck_reason).toBe("gave_up");
});
