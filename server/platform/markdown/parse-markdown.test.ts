import { expect, it } from "vitest";
import { parseMarkdown } from "./parse-markdown";

it.each([
  ["nested quotes", ">".repeat(8_000)],
  ["nested lists", `${"- ".repeat(4_000)}a`],
  ["nested emphasis", `${"*".repeat(4_000)}a${"*".repeat(4_000)}`],
  ["a ragged table", `${"|a".repeat(250)}\n${"|-".repeat(250)}\n${"a\n".repeat(250)}`],
  ["one long link cited many times", `[a]: https://example.com/${"x".repeat(4_000)}\n\n${"[a] ".repeat(1_000)}`],
])("declines to format %s", (_, text) => {
  expect(parseMarkdown(text)).toBeNull();
});

it.each([
  ["a list six deep", Array.from({ length: 6 }, (_, depth) => `${"  ".repeat(depth)}- **item**`).join("\n")],
  ["a table of 500 rows", `| a | b | c |\n|---|---|---|\n${"| 1 | 2 | 3 |\n".repeat(500)}`],
  ["64 KiB of prose", "A sentence with **weight** and `code` in it.\n\n".repeat(1_400)],
  ["links in another script", `https://example.com/${"議".repeat(500)}`],
])("formats %s", (_, text) => {
  expect(parseMarkdown(text)).not.toBeNull();
});
