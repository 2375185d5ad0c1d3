import { STALL_MS, type Call } from "./call";
import { streamed } from "./write-stream";

/** The key is a symbol, so that it survives spreading a reply but appears in neither its JSON nor its text. */
const LATER = Symbol("later messages");

interface Later<Message = unknown> {
  [LATER]: { parts: AsyncIterable<Message[]>; textOf?: (message: Message) => string };
}

/** Spread the result into a reply that has its first `messages`, and the rest are streamed as they are read. */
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

/** Splits a reply after its last message. That message's text includes its id, which no earlier text can contain. */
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

export function sendInParts(call: Call, { head, middle, foot }: Parts, headers: Record<string, string>): Response {
  async function* parts(): AsyncGenerator<string> {
    yield head;
    yield* middle;
    yield foot;
  }
  return streamed(call, parts(), headers, { stallMs: STALL_MS });
}
