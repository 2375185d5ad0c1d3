import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";

const PAGES = [
  ...readdirSync("."),
  ...["docs", "examples", "skills"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
  ),
].filter((file) => file.endsWith(".md"));

const markdown = new MarkdownIt();
const tokensOf = (page) => markdown.parse(readFileSync(page, "utf8"), {});

/** GitHub makes a heading's anchor by dropping its punctuation and joining its words with hyphens. */
const anchorsOf = (page) =>
  tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\d _-]/gu, ""))
    .map((heading) => heading.replaceAll(" ", "-"));

const relativeLinksOf = (page) =>
  tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .map((token) => token.attrGet("href") ?? token.attrGet("src"))
    .filter((link) => link && !URL.canParse(link));

function resolves(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

test("every relative link in the Markdown files leads to a file and a heading that exist", () => {
  const links = PAGES.flatMap((page) => relativeLinksOf(page).map((link) => ({ page, link })));
  expect(links).toContainEqual({ page: "README.md", link: "docs/glossary.md" });
  expect(links.filter(({ page, link }) => !resolves(page, link))).toEqual([]);
});

test("the README links to every page of the manual", () => {
  const pages = readdirSync("docs").filter((file) => file.endsWith(".md"));
  expect(relativeLinksOf("README.md")).toEqual(expect.arrayContaining(pages.map((page) => `docs/${page}`)));
});
