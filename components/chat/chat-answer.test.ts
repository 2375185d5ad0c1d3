import { expect, test } from "vitest";
import { readAnswer } from "./chat-answer";

test.each([
  ["Plain words, {with braces}.\n", { say: "Plain words, {with braces}." }],
  [
    'Here {it} is:\r\n```json\r\n{"Version": "2", "approve": true,}\r\n```\r\nAsk me {more}.',
    { version: 2, approve: true },
  ],
  [
    '\uFEFF{"version": 1, "say": "Hi", "document": "", "edits": [], "values": {}, "approve": false}',
    { version: 1, say: "Hi" },
  ],
  ['```json\n{"say": "A draft"}\n```\nOr better:\n```json\n{"say": "Use ```code```"}\n```', { say: "Use ```code```" }],
])("%j is read", (pasted, answer) => expect(readAnswer(pasted)).toEqual({ answer }));

test.each([
  ['{"version": 1, "say": "Half a sen', "cut off"],
  ['{"approve": true}', "`version` is required"],
  ['{"version": 1, "aprove": true}', "aprove"],
  ['{"version": 1, "say": ""}', "neither says nor does"],
  ['{"version": 1, "approve": "yes"}', "approve"],
])("%j is refused, and never sent as a message", (pasted, cause) =>
  expect(readAnswer(pasted).problem).toContain(cause),
);
