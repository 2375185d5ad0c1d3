import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

// Playwright's tests use this file too, so it imports nothing from Vitest.

const move = (kind, said, more) => ({ move: kind, text: said, document: "", options: [], ...more });
export const say = (said) => move("say", said);
export const write = (document, said = "Here is a draft.") => move("write_document", said, { document });
export const edit = (edits, said = "I changed it.") => move("write_document", said, { edits });
export const comment = (...comments) => move("comment", "", { comments });
export const pass = () => move("pass", "");
export const ask = (question, options = []) => move("ask_my_side", question, { options });
export const done = (said = "") => move("done", said);
export const giveUp = (why) => move("give_up", why);
/** A step that answers with an HTTP error. */
export const fail = (status, headers = {}, message = "It failed.") => ({ status, headers, message });
/** A step that answers with exactly this body, as some provider does. */
export const reply = (body, status = 200, headers = {}) => ({ status, headers, body });

const USAGE = { input: 100, output: 10 };

function openAiReply(content) {
  return {
    id: "reply",
    choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
    usage: { prompt_tokens: USAGE.input, completion_tokens: USAGE.output },
  };
}

/** Older models are asked for JSON through a forced tool, and newer ones through `output_config`. */
function anthropicReply(content, step, { tools, model }) {
  const usesTool = tools && typeof step === "object";
  return {
    type: "message",
    id: "reply",
    model,
    content: [
      usesTool ? { type: "tool_use", id: "use", name: tools[0].name, input: step } : { type: "text", text: content },
    ],
    stop_reason: usesTool ? "tool_use" : "end_turn",
    usage: { input_tokens: USAGE.input, output_tokens: USAGE.output },
  };
}

function promptIn({ system, messages }) {
  const textOf = (content) => (typeof content === "string" ? content : content.map((part) => part.text).join(""));
  return { system: textOf(system ?? messages[0].content), user: textOf(messages.at(-1).content) };
}

/**
 * A model server on loopback that speaks OpenAI's and Anthropic's formats, and keeps every request.
 * A script belongs to a side's name. Each step is a move, raw text, a `fail`, a `reply`, or a function that gives one.
 * A call past the script's end is held open, until `script` adds a step for it or the caller hangs up.
 */
export async function startScriptedModel() {
  const calls = [];
  const scripts = new Map();
  const stepsOf = (name) => scripts.get(name) ?? scripts.set(name, []).get(name);

  async function answer(call) {
    const steps = stepsOf(call.side);
    if (call.state !== "held" || steps.length === 0) return;
    call.state = "answered";
    const next = steps.shift();
    const step = typeof next === "function" ? await next(call) : next;
    const { status = 200, headers, message, body } = step;
    const content = typeof step === "string" ? step : JSON.stringify(step);
    const usual = call.path.endsWith("/messages") ? anthropicReply(content, step, call.body) : openAiReply(content);
    call.response.writeHead(status, { "content-type": "application/json", ...headers });
    call.response.end(
      JSON.stringify(body ?? (status === 200 ? usual : { type: "error", error: { type: "error", message } })),
    );
  }

  const server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => null);
    if (raw === null) return;
    const body = JSON.parse(raw);
    const { system, user } = promptIn(body);
    const room = user.startsWith("{") ? JSON.parse(user) : null;
    const side = room?.your_side ?? "connection test";
    const call = {
      path: request.url,
      headers: request.headers,
      raw,
      body,
      system,
      room,
      side,
      response,
      state: "held",
    };
    calls.push(call);
    response.on("close", () => call.state === "held" && (call.state = "dropped"));
    await answer(call);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;

  return {
    host,
    url: `http://${host}/v1`,
    /** Makes it the server's model, and one that apps may name as their own. */
    env: {
      MODEL_BASE_URL: `http://${host}/v1`,
      MODEL_NAME: "house-model",
      MODEL_API_KEY: "house-key",
      OUTBOUND_ALLOW_HOSTS: host,
    },
    calls,
    callsOf: (side) => calls.filter((call) => call.side === side),
    script(side, ...steps) {
      stepsOf(side).push(...steps);
      for (const call of calls) if (call.side === side) void answer(call);
    },
    stop: () => server.close().closeAllConnections(),
  };
}
