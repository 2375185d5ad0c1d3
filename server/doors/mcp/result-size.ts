import type { Line } from "../../room/log/line";
import { threadMessageOf, type ThreadMessage } from "../../room/log/thread-message";

/** About 8,000 tokens of English. Clients cut or refuse a result of 25,000. */
export const RESULT_BYTES = 32_000;

export const jsonBytes = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** A person's words take at most this much of a result, or one line. The rest come with the next. */
export const CORNER_BYTES = RESULT_BYTES / 2;
const LEAST_BYTES = 1500;

/** The room that is left in a result which also holds these. */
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

export type McpMessage = Omit<ThreadMessage, "byte_count"> & { next_offset?: number };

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

export interface Fitted {
  messages: McpMessage[];
  truncated: boolean;
  /** How to read the rest of a message that was cut. */
  notice?: string;
}

/** Whole messages while they fit. A first one that is too large alone, or is asked for from `offset`, comes in part. */
export function fitMessages(bytes: number, lines: readonly Line[], offset = 0): Fitted {
  const all = lines.map(mcpMessageOf);
  const whole = offset > 0 ? [] : firstWithin(bytes, all);
  const [first] = all;
  if (!first || whole.length > 0) return { messages: whole, truncated: whole.length < all.length };
  const part = partOf(bytes, first, offset);
  const { sequence, next_offset: next } = part;
  return {
    messages: [part],
    truncated: next !== undefined || all.length > 1,
    notice: next
      ? `Message ${sequence} goes on: call read_room with after ${sequence - 1} and offset ${next}.`
      : undefined,
  };
}
