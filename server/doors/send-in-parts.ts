import type { ServerResponse } from "node:http";
import { setImmediate } from "node:timers/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { toRefusal } from "../platform/to-refusal";
import { COMMON_HEADERS, dropIfStalled, type Call } from "./call";
import { drained, streamed } from "./write-stream";

/** As a symbol it goes along when a reply is spread, and is in neither its JSON nor its text. */
const LATER = Symbol("later messages");

interface Later<Message = unknown> {
  [LATER]: { parts: AsyncIterable<Message[]>; textOf?: (message: Message) => string };
}

/** Spread into a reply that has its first `messages`, this has the rest sent as they are read. */
export function laterMessages<Item, Message>(
  rest: AsyncIterable<readonly Item[]>,
  messageOf: (item: Item) => Message,
  textOf?: (message: Message) => string,
): Later<Message> {
  async function* parts(): AsyncGenerator<Message[]> {
    for await (const items of rest) yield items.map((item) => messageOf(item));
  }
  return { [LATER]: { parts: parts(), textOf } };
}

export const hasLaterMessages = (reply: unknown): reply is Later & { messages: unknown[] } =>
  typeof reply === "object" && reply !== null && LATER in reply;

export interface Parts {
  head: string;
  middle: AsyncIterable<string>;
  foot: string;
}

/** Opens a reply at the end of its messages. In a text that place is sure, since no earlier words can hold a line's id. */
export function partsOf(reply: Later & { messages: unknown[] }, text: string | undefined): Parts {
  const { messages, [LATER]: later, ...fields } = reply;
  const { parts, textOf } = later;
  async function* rendered(render: (message: unknown) => string): AsyncGenerator<string> {
    for await (const part of parts) yield part.map((message) => render(message)).join("");
  }
  if (text === undefined || !textOf) {
    const head = JSON.stringify({ ...fields, messages }).slice(0, -"]}".length);
    return { head, middle: rendered((message) => `,${JSON.stringify(message)}`), foot: "]}" };
  }
  const last = textOf(messages.at(-1));
  const end = text.indexOf(last) + last.length;
  return { head: text.slice(0, end), middle: rendered(textOf), foot: text.slice(end) };
}

async function* bytesOf({ env }: Call, { head, middle, foot }: Parts): AsyncGenerator<Buffer> {
  try {
    yield Buffer.from(head);
    for await (const part of middle) {
      yield Buffer.from(part);
      await setImmediate();
    }
    yield Buffer.from(foot);
  } catch (error) {
    throw toRefusal(error, env.services.log);
  }
}

async function relay(parts: AsyncIterable<Buffer>, outgoing: ServerResponse): Promise<void> {
  for await (const part of parts) {
    if (!outgoing.write(part)) await drained(outgoing);
    if (outgoing.destroyed) return;
  }
  dropIfStalled(outgoing.end());
}

/** A part is read only when the one before has been taken. If a read fails, the connection is cut. */
export function sendInParts(call: Call, parts: Parts, headers: Record<string, string>): Response {
  const { outgoing } = call.env;
  if (!outgoing) return streamed(bytesOf(call, parts), headers);
  relay(bytesOf(call, parts), outgoing.writeHead(200, { ...COMMON_HEADERS, ...headers })).catch(() =>
    outgoing.destroy(),
  );
  return RESPONSE_ALREADY_SENT;
}
