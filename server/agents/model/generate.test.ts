import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fail, reply, say, startScriptedModel } from "../../testing/scripted-model";
import { generate } from "./generate";
import { parseMove } from "./move";
import { faultIn, probeOf } from "./probe";

let server;
let endpoints = 0;
beforeAll(async () => (server = await startScriptedModel()));
afterAll(() => server.stop());

const HELLO = JSON.stringify(say("Hello"));
const USAGE = { inputTokens: 100, outputTokens: 10 };
const chat = (message, finish_reason = "stop", usage = { prompt_tokens: 100, completion_tokens: 10 }) =>
  reply({ choices: [{ message: { role: "assistant", ...message }, finish_reason }], usage });
const claude = (content, stop_reason, usage = { input_tokens: 100, output_tokens: 10 }) =>
  reply({ type: "message", content, stop_reason, usage });

/** A model that nothing has been learnt of yet. */
function endpoint(provider, ...steps) {
  const side = `side ${++endpoints}`;
  server.script(side, ...steps);
  const model = { provider, baseUrl: server.url, name: "claude-opus-4-6", apiKey: side };
  const prompt = { system: "Answer in JSON.", user: JSON.stringify({ your_side: side }), maxOutputTokens: 16_384 };
  return { ask: () => generate(model, fetch, prompt), bodies: () => server.callsOf(side).map(({ body }) => body) };
}
const [OPENAI, ANTHROPIC] = ["openai-compatible", "anthropic"];

describe("an answer that stops short gives no text, names its cause and is charged", () => {
  const thinking = { type: "thinking", thinking: HELLO, signature: "" };
  test.each([
    ["cut off in its thoughts", OPENAI, chat({ content: `<think>Perhaps ${HELLO}` }, "length"), "token limit"],
    ["the same, reported as finished", OPENAI, chat({ content: `<think>Perhaps ${HELLO}` }), "token limit"],
    ["cut off with no opening tag", OPENAI, chat({ content: `Perhaps ${HELLO}` }, "length"), "token limit"],
    ["cut off in reasoning_content", OPENAI, chat({ reasoning_content: HELLO }, "length"), "token limit"],
    ["cut off in a thinking block", ANTHROPIC, claude([thinking], "max_tokens"), "token limit"],
    [
      "out of window",
      ANTHROPIC,
      claude([{ type: "text", text: HELLO }], "model_context_window_exceeded"),
      "token limit",
    ],
    ["a refusal", OPENAI, chat({ content: null, refusal: "Private words" }), "refused to answer"],
    ["a refusal", ANTHROPIC, claude([{ type: "text", text: HELLO }], "refusal"), "refused to answer"],
    ["a filter", OPENAI, chat({ content: HELLO }, "content_filter"), "content filter"],
    [
      "a filter that leaves no message",
      OPENAI,
      reply({ ...chat({}).body, choices: [{ finish_reason: "content_filter: PROHIBITED_CONTENT" }] }),
      "content filter",
    ],
    [
      "an error after some words",
      OPENAI,
      reply({ ...chat({}).body, choices: [{ message: { content: HELLO }, error: { code: 502, message: "Private" } }] }),
      "status 502",
    ],
  ])("%s (%s)", async (_, provider, step, cause) => {
    const answer = await endpoint(provider, step).ask();
    expect(answer).toMatchObject({ text: "", usage: USAGE, stopped: { detail: expect.stringContaining(cause) } });
    expect(answer.stopped.detail).not.toContain("Private");
  });
});

test.each([
  ["in reasoning_content", chat({ content: "", reasoning_content: HELLO })],
  ["at the end of reasoning", chat({ content: null, reasoning: `I will greet them.\n${HELLO}\n` })],
  ["beside a draft in reasoning_content", chat({ content: HELLO, reasoning_content: JSON.stringify(say("Draft")) })],
  ["after a draft in thoughts", `<think>${JSON.stringify(say("Draft"))}</think>${HELLO}`],
  ["after thoughts with no opening tag", `Hm, ${JSON.stringify(say("Draft"))}</think>\n${HELLO}`],
])("a move is found %s", async (_, step) => {
  expect(parseMove((await endpoint(OPENAI, step).ask()).text)).toMatchObject({ move: { text: "Hello" } });
});

test("a draft in finished thoughts is no move, and a tag within a move is text", async () => {
  const tagged = say(`</think>${HELLO}`);
  const { ask } = endpoint(OPENAI, chat({ reasoning_content: `${HELLO} But no.` }), `<think>${HELLO}</think>`, tagged);
  expect([(await ask()).text, (await ask()).text, (await ask()).text]).toEqual(["", "", JSON.stringify(tagged)]);
});

test.each([
  [OPENAI, reply({ error: { code: 429, message: "Slow down" } }), "busy", "429"],
  [OPENAI, reply({ error: { code: "503", message: "Down" } }), "outage", "503"],
  [ANTHROPIC, reply({ type: "error", error: { type: "rate_limit_error", message: "Slow down" } }), "busy", "429"],
  [OPENAI, reply({ error: { code: "insufficient_quota", message: "No more" } }, 429), "refused", "billing"],
  [OPENAI, reply([{ error: { code: 429, message: "Check your plan and billing details." } }], 429), "busy", "429"],
  [OPENAI, reply({ error: { code: 402, message: "Use fewer max_tokens" } }), "refused", "billing"],
  [ANTHROPIC, fail(400, {}, "Your credit balance is too low."), "refused", "billing"],
  [OPENAI, reply({ error: { code: "content_filter", message: "Filtered" } }, 400), "refused", "content filter"],
  [OPENAI, fail(400, {}, "max_tokens is too large: the maximum context length is 8192"), "too_long", "window"],
  [OPENAI, reply({ hello: "world" }), "outage", "format"],
])("an error is read for what it means: %s %j", async (provider, step, kind, cause) => {
  const { ask, bodies } = endpoint(provider, step);
  expect(await ask()).toMatchObject({ failure: { kind, detail: expect.stringContaining(cause) } });
  expect(bodies()).toHaveLength(1);
});

describe("an endpoint's own way is learnt from one refusal", () => {
  const NO_MAX_TOKENS = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
  const NO_FORMAT = "This response_format type is unavailable now";
  const capOf = (body) => body.max_tokens;
  test.each([
    [OPENAI, [NO_MAX_TOKENS], (body) => [body.max_tokens, body.max_completion_tokens], [undefined, 16_384]],
    [OPENAI, [NO_FORMAT], (body) => body.response_format, { type: "json_object" }],
    [OPENAI, [NO_FORMAT, NO_FORMAT], (body) => body.response_format, undefined],
    [OPENAI, [NO_FORMAT, "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]"], capOf, 8192],
    [ANTHROPIC, ["max_tokens: 16384 > 4096, which is the maximum for model-2024-10"], capOf, 4096],
    [ANTHROPIC, ["output_config: Extra inputs are not permitted"], (body) => body.tools.length, 1],
  ])("%s %j", async (provider, objections, partOf, wanted) => {
    const { ask, bodies } = endpoint(
      provider,
      ...objections.map((said) => fail(400, {}, said)),
      say("Hello"),
      say("Hello"),
    );
    expect([await ask(), await ask()]).toEqual(Array(2).fill({ text: HELLO, usage: USAGE }));
    expect(bodies().slice(objections.length).map(partOf)).toEqual([wanted, wanted]);
  });

  test("and nothing is learnt where no way works", async () => {
    const { ask, bodies } = endpoint(OPENAI, ...Array(3).fill(fail(400, {}, NO_FORMAT)), say("Hello"));
    expect(await ask()).toMatchObject({ failure: { kind: "refused" } });
    await ask();
    expect(bodies().map((body) => body.response_format?.type)).toEqual([
      "json_schema",
      "json_object",
      undefined,
      "json_schema",
    ]);
  });
});

test.each([
  [{ completion_tokens: 10, total_tokens: 610 }, 510],
  [{ completion_tokens: 10, completion_tokens_details: { reasoning_tokens: 500 } }, 510],
  [{ completion_tokens: 510, total_tokens: 610, completion_tokens_details: { reasoning_tokens: 500 } }, 510],
])("thinking is charged once: %j", async (usage, outputTokens) => {
  const step = chat({ content: HELLO }, "stop", { prompt_tokens: 100, ...usage });
  expect((await endpoint(OPENAI, step).ask()).usage).toEqual({ inputTokens: 100, outputTokens });
});

describe("a test of the connection", () => {
  const settings = { provider: OPENAI, name: "local", contextTokens: 32_768, answerTokens: 32_768 };
  /** Cuts a prompt in silence, as Ollama does. */
  const within = (window) => (call) =>
    chat({ content: HELLO }, "stop", { prompt_tokens: Math.min(window, call.raw.length >> 2), completion_tokens: 10 });
  async function probe(step, contextTokens) {
    const model = { ...settings, baseUrl: server.url, contextTokens };
    server.script("connection test", step);
    return faultIn(await generate(model, fetch, probeOf(model)), model)?.detail;
  }

  test("says when the window is smaller than the setting", async () => {
    expect(await probe(within(4096), 32_768)).toMatch(/smaller than the setting of 32,768 .* to 4,096/);
    expect(await probe(within(4096), 8192)).toContain("smaller");
    expect(await probe(within(8192), 131_072)).toContain("smaller");
    expect(await probe(fail(400, {}, "exceeds the available context size"), 32_768)).toContain("smaller");
    for (const window of [4096, 8192, 32_768]) expect(await probe(within(window), window)).toBeUndefined();
    expect(server.calls.at(-1).system).toContain("You negotiate for one side.");
  });

  test("is short where prompts are never cut, and bounded elsewhere", () => {
    const lengthAt = (baseUrl) => probeOf({ ...settings, baseUrl, contextTokens: 2_000_000 }).user.length;
    expect(lengthAt("https://api.anthropic.com/v1")).toBeLessThan(1000);
    expect(lengthAt(server.url)).toBeLessThan(41_000);
  });
});
