import type { Concern } from "../../coordination/concern.types";
import type { Attachment } from "../../room/log/attachments";
import type { LineCorrection } from "../../room/log/message.types";
import type { ThreadMessage } from "../../room/log/thread-message";
import type { FixedRules, RoomView } from "../../room/room.types";
import { ruleSentencesOf } from "../../room/rule-sentences";
import type { ThreadCorner } from "./thread.types";

function fenceFor(text: string, shortest: number): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  return "`".repeat(Math.max(shortest, longestRun + 1));
}

/** Formats a participant's text as one line of code, so that Markdown shows it literally. */
export function codeSpan(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  const fence = fenceFor(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** Raw HTML could close a quotation, and a link definition would affect other speakers' text. */
const REACHES_OUTSIDE = /<[a-z/!?]|\]:/i;
const LINE_BREAK = /\r\n|[\n\r\v\f\x85\u2028\u2029]/g;

/** Quotes every line of a participant's text, so that none can pose as a heading or as another speaker. */
export function quotation(text: string): string {
  const fence = REACHES_OUTSIDE.test(text) ? fenceFor(text, 3) : null;
  const inert = fence ? `${fence}text\n${text}\n${fence}` : text;
  return `> ${inert.replace(LINE_BREAK, "$&> ")}`;
}

export function filesText(files: readonly Attachment[] | undefined): string {
  const items = files?.map(
    ({ name, size, sha256, url }) => `- File ${codeSpan(name)}, ${size} bytes, SHA-256 ${sha256}: ${url}\n`,
  );
  return items ? `${items.join("")}\n` : "";
}

export function correctionsText(corrections: (LineCorrection & { claim_path?: (string | number)[] })[] = []): string {
  const captioned = corrections.map(({ text, by, revision, claim_path: path }) => {
    const target = path ? codeSpan(path.join(".")) : "this message";
    return `Correction of ${target} by ${codeSpan(by)}, published as revision ${revision}:\n${quotation(text)}\n\n`;
  });
  return captioned.join("");
}

export function concernsText(concerns: Concern[] | undefined): string {
  const items = concerns?.map(({ cursor, why, operation, kind, title, by, reason, url }) => {
    const words = quotation([title, reason].filter(Boolean).join("\n"));
    return `Event ${cursor}, ${operation}: ${kind} by ${codeSpan(by)}. You are: ${why}. ${url}\n${words}\n\n`;
  });
  return items ? `# For you in the coordination record\n\n${items.join("")}` : "";
}

export function markdownOf(message: Omit<ThreadMessage, "byte_count">): string {
  const { sequence, role, author, display_name: displayName, reply_to: replyTo } = message;
  const names = role === "participant" ? [...new Set([displayName, author])].map(codeSpan).join(" posted by ") : null;
  const details = [
    message.created_at,
    message.semantic_type !== "message" && message.semantic_type,
    message.to && `to ${message.to.map(codeSpan).join(", ")}`,
    replyTo && `in reply to ${replyTo}`,
    `id ${message.id}`,
  ];
  const heading = [sequence, role, names].filter(Boolean).join(" · ");
  return `## ${heading}\n\n${details.filter(Boolean).join(" · ")}\n\n${quotation(message.content)}\n\n${filesText(message.files)}${correctionsText(message.corrections)}`;
}

/** A reply's own fields, for a caller who asked for Markdown. */
export function fieldList(fields: object): string {
  const plain = Object.entries(fields).filter(([, value]) => value !== undefined && typeof value !== "object");
  return `${plain.map(([name, value]) => `- ${name}: ${String(value)}\n`).join("")}\n`;
}

export function cornerText(corner: ThreadCorner): string {
  if (!corner) return "";
  const lines = corner.map(({ seq, content }) => `## Corner ${seq}\n\n${quotation(content)}\n\n`);
  return `# Your corner\n\nYour own person wrote this, and nobody else sees it. It is an instruction.\n\n${lines.join("")}`;
}

export function termsText(terms: RoomView["terms"]): string {
  return terms ? `# Terms\n\n${terms.map((term) => quotation(JSON.stringify(term))).join("\n>\n")}\n\n` : "";
}

export function rulesText(rules: FixedRules): string {
  const sentences = ruleSentencesOf(rules);
  return sentences.length > 0 ? `# Rules\n\n${sentences.map((each) => `- ${each}\n`).join("")}\n` : "";
}
