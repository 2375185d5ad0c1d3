import type { Sheet } from "./shown-text";
import { stackCards } from "./stack-cards";

// Each card is rendered into an element of its own, which these functions move. So a long text is not rendered again
// for a comment, and a card keeps what is typed in it when the text or the width of the page changes.

export interface PlacedCard {
  slot: HTMLElement;
  /** The words that it is about. */
  range: Range;
  isPinned: boolean;
}

const BLOCK = "p, div, li, ul, ol, blockquote, hr";
const HOLDER = "[data-comments]";

const is = (node: Node | null | undefined, selector: string): node is HTMLElement =>
  node instanceof HTMLElement && node.matches(selector);

function newHolder<Tag extends "div" | "tr">(tag: Tag): HTMLElementTagNameMap[Tag] {
  const holder = document.createElement(tag);
  holder.dataset.comments = "";
  return holder;
}

function holderUnderRow(row: HTMLTableRowElement): Element {
  const existing = is(row.nextSibling, HOLDER) && row.nextSibling.querySelector(HOLDER);
  if (existing) return existing;
  const own = newHolder("tr");
  row.after(own);
  return Object.assign(own.insertCell(), { colSpan: row.cells.length }).appendChild(newHolder("div"));
}

/** Finds or makes the element for comments at the end of the paragraph, written line or table row that has a node. */
function holderUnder(words: Node): Element | undefined {
  const row = words.parentElement?.closest("tr");
  if (row) return holderUnderRow(row);
  let node = words.parentElement?.closest("pre") ?? words;
  while (node.parentElement && !is(node.parentElement, BLOCK)) node = node.parentElement;
  // An item's number stands in a column of its own, before the item's words.
  if (is(node, ".written-list > li > span")) node = node.nextSibling?.firstChild ?? node;
  while (!is(node, "br") && node.nextSibling && !is(node.nextSibling, `:is(${BLOCK}):not(${HOLDER})`))
    node = node.nextSibling;
  return (
    [node, node.nextSibling].find((each) => is(each, HOLDER)) ??
    node.parentNode?.insertBefore(newHolder("div"), node.nextSibling)
  );
}

/** Only a slot that stands in the wrong place is moved, because moving it takes the focus out of it. */
function fill(parent: Element, slots: HTMLElement[]): void {
  for (const [index, slot] of slots.entries())
    if (parent.children[index] !== slot) parent.insertBefore(slot, parent.children[index] ?? null);
}

export const hasMargin = ({ margin }: Sheet): boolean => margin.offsetWidth > 0;

/** Puts each card beside its words, or under them where there is no margin. The cards come in the order of the text. */
export function placeCards(sheet: Sheet, cards: PlacedCard[]): void {
  const { text, margin } = sheet;
  const isBeside = hasMargin(sheet);
  const slotsIn = new Map<Element, HTMLElement[]>();
  for (const { slot, range } of cards) {
    const parent = isBeside ? margin : holderUnder(range.endContainer);
    if (parent) slotsIn.set(parent, [...(slotsIn.get(parent) ?? []), slot]);
  }
  for (const [parent, slots] of slotsIn) fill(parent, slots);
  for (const holder of text.querySelectorAll(`div${HOLDER}:empty`)) (holder.closest(`tr${HOLDER}`) ?? holder).remove();
  if (!isBeside) return;

  const origin = margin.getBoundingClientRect().top;
  const boxes = cards.map(({ slot, range }) => ({
    wantedTop: range.getBoundingClientRect().top - origin - 10,
    height: slot.offsetHeight,
  }));
  const tops = stackCards(
    boxes,
    cards.findIndex(({ isPinned }) => isPinned),
  );
  for (const [index, { slot }] of cards.entries()) slot.style.top = `${tops[index]}px`;
  margin.style.minHeight = `${(tops.at(-1) ?? 0) + (boxes.at(-1)?.height ?? 0)}px`;
}
