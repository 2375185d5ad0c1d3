import { styleText } from "node:util";
import { splitAtHidden } from "../server/platform/markdown/hidden-characters";
import type { CornerLineView } from "../server/agents/corner.types";
import type { Concern } from "../server/coordination/concern.types";
import type { Attachment } from "../server/room/log/attachments";
import type { LineCorrection } from "../server/room/log/message.types";
import type { ThreadMessage } from "../server/room/log/thread-message";
import { EXIT } from "./failure";

/** Control codes other than tab and line feed, and the marks that break or reorder a line. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

/** Escapes the characters that a terminal would act on. JSON output keeps its meaning. */
export function escapeControls(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Like `escapeControls`, but also names invisible characters, for text that someone may rely on. */
export const visible = (text: string): string => escapeControls(splitAtHidden(text.replaceAll("\r\n", "␍\n")).join(""));

/** Resolves once the text has left the process, so that a cursor moves only past what was delivered. */
export function write(text: string): Promise<void> {
  // A reader that has seen enough, such as `head`, closes the pipe.
  return new Promise((resolve) =>
    process.stdout.write(text, (error) => (error ? process.exit(EXIT.refused) : resolve())),
  );
}

export function printJson(value: object): Promise<void> {
  return write(`${escapeControls(JSON.stringify(value))}\n`);
}

/** Prints the blocks for a person or, with `--json`, the value on one line. */
export async function print({ json }: { json?: boolean }, value: object, blocks: (string | false)[]): Promise<void> {
  if (json) return printJson(value);
  for (const block of blocks) if (block) await write(`${block}\n`);
}

function styled(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

const COLORS = ["cyan", "yellow", "magenta", "green", "blue", "red"] as const;
const speakers = new Map<string, number>();

function colorOf(author: string): (typeof COLORS)[number] {
  if (!speakers.has(author)) speakers.set(author, speakers.size);
  return COLORS[(speakers.get(author) ?? 0) % COLORS.length] ?? COLORS[0];
}

/** Quotes another party's text for use inside one of our lines. */
export const inQuotes = (words: string): string => visible(escapeControls(JSON.stringify(words)));

export const momentOf = (time: string | number): string =>
  `${new Date(time).toISOString().slice(0, 19).replace("T", " ")} UTC`;

/** Marks every line of a speaker's text, so that none can pose as a heading or as another speaker. */
export function quotedBlock(text: string, mark = "│"): string {
  return `${mark} ${escapeControls(text).trimEnd().replaceAll("\n", `\n${mark} `)}`;
}

/** A document's words, or their changes, with every carriage return and hidden character shown. */
export const exactBlock = (text: string): string => quotedBlock(visible(text));

const CORNER_VOICES = { person: "Your person, in private", agent: "You, in private", system: "Parlour, in private" };

export function formatCornerLine({ seq, from, content, options }: Omit<CornerLineView, "createdAt">): string {
  const heading = styled("bold", escapeControls(`${CORNER_VOICES[from]} (corner line ${seq})`));
  return `${heading}\n${quotedBlock(content)}${options ? `\nOptions: ${options.map(inQuotes).join(", ")}` : ""}`;
}

export const formatFile = ({ name, size, url }: Attachment): string =>
  `File ${inQuotes(name)}, ${escapeControls(`${size} bytes: ${url}`).replaceAll("\n", " ")}`;

export function formatConcern({ why, operation, kind, title, by, reason, url }: Concern): string {
  const heading = escapeControls(`For you in the record (${why}): ${operation}, ${kind}`).replaceAll("\n", " ");
  const words = quotedBlock([title, reason].filter(Boolean).join("\n"));
  return `${styled("bold", heading)} by ${inQuotes(by)}\n${words}\n${escapeControls(url).replaceAll("\n", " ")}`;
}

const formatCorrection = ({ text, by }: LineCorrection): string =>
  `${styled("bold", `Correction by ${inQuotes(by)}, which the owner has published:`)}\n${quotedBlock(text)}`;

export function formatMessage(message: ThreadMessage): string {
  const { sequence, role, author, content, semantic_type: type, reply_to: replyTo } = message;
  const number = escapeControls(`#${sequence}`);
  if (role === "system") return styled("dim", `${number} system: ${escapeControls(content).replaceAll("\n", " ")}`);
  const color = role === "owner" ? "bold" : colorOf(author);
  const name = role === "owner" ? "owner" : [...new Set([message.display_name, author])].map(inQuotes).join(" by ");
  const time = new Date(message.created_at).toTimeString().slice(0, 5);
  const to = message.to && `to ${message.to.map(inQuotes).join(", ")}`;
  const details = [time, to, type !== "message" && type, replyTo && `in reply to #${replyTo}`]
    .filter(Boolean)
    .join(" · ");
  const heading = `${styled("dim", number)} ${styled(color, name)} ${styled("dim", escapeControls(details))}`;
  return [
    heading,
    quotedBlock(content, styled(color, "│")),
    ...(message.files ?? []).map(formatFile),
    ...(message.corrections ?? []).map(formatCorrection),
  ].join("\n");
}
