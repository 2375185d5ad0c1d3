import { Losses } from "@/server/contracts/blocks/losses";
import { writeMarkdown } from "@/server/contracts/blocks/write-markdown";
import { STYLE_SHEETS, stylesIn } from "./css";
import { ItemLabels } from "./html-lists";
import { HtmlReader } from "./html-reader";

/** Turns the clipboard's HTML into a document's Markdown. The parsed page runs no script and loads nothing. */
export function markdownOfHtml(html: string): { markdown: string; warnings: string[] } {
  // A style sheet would count as a breach of the page's security policy, even in a page that is never shown.
  const { body } = new DOMParser().parseFromString(html.replace(STYLE_SHEETS, ""), "text/html");
  const losses = new Losses();
  const items = new ItemLabels(losses, /id="docs-internal-guid|content="LibreOffice/.test(html));
  const { text } = writeMarkdown(new HtmlReader(stylesIn(html), items, losses).read(body));
  return { markdown: text, warnings: losses.warnings() };
}
