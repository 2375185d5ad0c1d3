import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { range } from "@/server/testing/http";
import { FormatBudget } from "./format-budget";
import { Markdown } from "./markdown";
import { MessageExcerpt } from "./message-excerpt";

const htmlOf = (children) => renderToStaticMarkup(<FormatBudget>{children}</FormatBudget>);
const elementsIn = (html) => html.match(/<\w/g)?.length ?? 0;
const escaped = (text) => renderToStaticMarkup(<>{text}</>);

it.each([
  ["one long quotation", "> 1\n".repeat(12_000)],
  ["many short quotations", "> a\nb\n".repeat(600)],
  ["many lines", "a\n".repeat(3000)],
  ["a long list", "1. a\n".repeat(2000)],
  ["a ragged table", `${"|a".repeat(100)}\n${"|-".repeat(100)}\n${"a\n".repeat(100)}${"a".repeat(30_000)}`],
  ["words that are deeply nested", ">".repeat(30) + "א a".repeat(20_000)],
  ["many links", "a@b.co ".repeat(3000)],
  ["many hidden characters", "\u200B a".repeat(5000)],
  ["a long document", "A clause with **weight** in it.\n\n".repeat(6000)],
])("leaves %s to the browser, with every word in the HTML", (_, text) => {
  const html = htmlOf(<Markdown text={text} isDocument />);
  expect(elementsIn(html)).toBe(3);
  expect(html).toContain(escaped(text));
});

it("shares one budget among a page's texts, also if they are the same", () => {
  const html = htmlOf(range(1, 50).map((key) => <Markdown key={key} text={"**Yes** ".repeat(100)} />));
  const formatted = html.match(/<strong>/g).length;
  expect([formatted > 0, formatted <= 1000]).toEqual([true, true]);
  expect(html.match(/Yes/g)).toHaveLength(5000);
});

it("counts excerpts too", () => {
  const html = htmlOf(range(1, 50).map((key) => <MessageExcerpt key={key} text={"**Yes** ".repeat(50)} />));
  expect(html).toMatch(/^Yes Yes .*\*\*Yes\*\* $/);
});

it("formats a page of ordinary messages in full", () => {
  const text =
    "We **agree** on 900 euros, and on delivery by Monday.\n\n- Who pays for the van?\n- When can we sign?\n\n".repeat(
      2,
    );
  const html = htmlOf(range(1, 50).map((key) => <Markdown key={key} text={text} />));
  expect(html.match(/<strong>/g)).toHaveLength(100);
});

it("lets no character reorder a document that it has not formatted", () => {
  expect(htmlOf(<Markdown text={`Pay \u202E001${"\n".repeat(3000)}`} isDocument />)).toContain("Pay \uFFFD001");
});
