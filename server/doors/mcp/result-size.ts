import type { News } from "../../news/gather-news";
import { jsonBytes } from "../../platform/page-budget";
import type { Line } from "../../room/log/line";
import { threadMessageOf, type ThreadMessage } from "../../room/log/thread-message";

/** About 8,000 tokens of English. Clients cut or refuse a result of 25,000. */
export const RESULT_BYTES = 32_000;

const LEAST_BYTES = 1500;

/** Returns the bytes that are left in a result which also holds these values. */
export const bytesBeside = (...values: (object | undefined)[]): number =>
  Math.max(
    LEAST_BYTES,
    values.reduce((left, value) => left - (value ? jsonBytes(value) : 0), RESULT_BYTES),
  );

/** The first items that fit `bytes` as JSON. */
export function firstWithin<Item>(bytes: number, items: readonly Item[]): Item[] {
  let left = bytes;
  const firstOver = items.findIndex((item) => (left -= jsonBytes(item) + 1) < 0);
  return items.slice(0, firstOver === -1 ? undefined : firstOver);
}

type McpMessage = Omit<ThreadMessage, "byte_count"> & { next_offset?: number };

function mcpMessageOf(line: Line): McpMessage {
  const { byte_count: _size, ...message } = threadMessageOf(line);
  return message;
}

/** The code points from `offset` on that fit `bytes` as a JSON string. */
export function textWithin(bytes: number, whole: string, offset: number): { text: string; nextOffset?: number } {
  const rest = Array.from(whole).slice(offset);
  let left = bytes;
  const end = rest.findIndex((character) => (left -= jsonBytes(character) - '""'.length) < 0);
  return end === -1 ? { text: rest.join("") } : { text: rest.slice(0, end).join(""), nextOffset: offset + end };
}

function partOf(bytes: number, message: McpMessage, offset: number): McpMessage {
  const { text, nextOffset } = textWithin(
    Math.max(LEAST_BYTES, bytes - jsonBytes({ ...message, content: "" })),
    message.content,
    offset,
  );
  return { ...message, content: text, next_offset: nextOffset };
}

interface Messages {
  messages: McpMessage[];
  /** How to read the rest of a message that was cut. */
  notice?: string;
}

/** The lines were gathered to fit, so only the first can be too large. It is cut then, or if `offset` is given. */
export function messagesOf({ lines, corner, coordination }: News, offset = 0): Messages {
  const messages = lines.map(mcpMessageOf);
  const [first] = messages;
  const bytes = bytesBeside(corner, coordination);
  if (!first || (offset === 0 && (messages.length > 1 || jsonBytes(first) < bytes))) return { messages };
  const part = partOf(bytes, first, offset);
  const { sequence, next_offset: next } = part;
  const notice = `Message ${sequence} goes on: call read_room with after ${sequence - 1} and offset ${next}.`;
  return { messages: [part], notice: next === undefined ? undefined : notice };
}
