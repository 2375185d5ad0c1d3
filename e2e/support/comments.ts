import { partOf } from "./seats";

export const textOf = (page) => page.getByRole("tabpanel", { name: "Text" }).locator(".markdown-document");
export const cardWith = (page, words) =>
  page.getByRole("article", { name: /^(Comment|Suggestion) by/ }).filter({ hasText: words });
export const barOf = (page) => partOf(page, "Ways through the document");

export const highlighted = (page) =>
  page.evaluate(() => Array.from(CSS.highlights.get("commented") ?? [], (range) => range.toString()));

/** Scrolls to some words of one text node, and returns their left and right edges. */
export function edgesOf(page, words) {
  return textOf(page).evaluate((text, sought) => {
    const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(sought));
    const [node, range] = [walker.currentNode, new Range()];
    range.setStart(node, node.data.indexOf(sought));
    range.setEnd(node, node.data.indexOf(sought) + sought.length);
    const { top } = range.getBoundingClientRect();
    if (top < 100 || top > innerHeight - 200) node.parentElement.scrollIntoView({ block: "center" });
    const lines = [...range.getClientRects()];
    const [first, last] = [lines[0], lines.at(-1)];
    return { left: [first.left + 1, first.top + 8], right: [last.right - 1, last.top + 8] };
  }, words);
}

/** Drags the mouse from the start of some words to the end of others. */
export async function select(page, from, to = from) {
  await page.mouse.move(...(await edgesOf(page, from)).left);
  await page.mouse.down();
  await page.mouse.move(...(await edgesOf(page, to)).right, { steps: 3 });
  await page.mouse.up();
}
