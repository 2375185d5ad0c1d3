import { countBelow, shownPartOf, withoutSpace, type SourceMap } from "@/components/markdown/source-map";
import type { Place } from "@/server/comments/comment.types";
import { sourcePlaceOf } from "./selected-words";

/** The elements of a version's text on the page. */
export interface Sheet {
  /** It is positioned, and holds the other two. */
  frame: HTMLElement;
  text: HTMLElement;
  /** It has no width while there is no room for it. */
  margin: HTMLElement;
}

/** What stands inside the text and is none of its words. */
const NOT_WORDS = "button, [data-comments]";

/** Converts between ranges of the formatted text and places in its source. It holds the nodes of one moment. */
export class ShownText {
  private readonly nodes: Text[] = [];
  /** Where each node begins in the map's `shown`. */
  private readonly firsts: number[] = [];
  private length = 0;

  constructor(
    { text }: Sheet,
    private readonly map: SourceMap,
  ) {
    // In a translated page, a copy of the text stands before the exact words.
    const words = text.querySelector(":scope > [translate=no]") ?? text;
    const walker = document.createTreeWalker(words, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT, (node) => {
      if (!(node instanceof Element)) return NodeFilter.FILTER_ACCEPT;
      return node.matches(NOT_WORDS) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
    });
    while (walker.nextNode()) {
      const node = walker.currentNode as Text;
      const { length } = withoutSpace(node.data);
      if (length === 0) continue;
      this.nodes.push(node);
      this.firsts.push(this.length);
      this.length += length;
    }
  }

  /** How many shown characters stand before a point of the page. */
  private countBefore(container: Node, offset: number): number {
    const own = this.nodes.indexOf(container as Text);
    if (own !== -1) return (this.firsts[own] ?? 0) + withoutSpace((container as Text).data.slice(0, offset)).length;
    const point = new Range();
    point.setStart(container, offset);
    return this.firsts[this.nodes.findIndex((node) => point.comparePoint(node, 0) >= 0)] ?? this.length;
  }

  /** The node and offset of one shown character. */
  private pointOf(index: number): [Text, number] | undefined {
    const position = countBelow(this.firsts, index + 1) - 1;
    const node = this.nodes[position];
    if (!node) return undefined;
    let left = index - (this.firsts[position] ?? 0);
    for (const { 0: word, index: at } of node.data.matchAll(/\S+/g)) {
      if (left < word.length) return [node, at + left];
      left -= word.length;
    }
    return undefined;
  }

  placeOf(range: Range): Place | null {
    const start = this.countBefore(range.startContainer, range.startOffset);
    return sourcePlaceOf(this.map, { start, end: this.countBefore(range.endContainer, range.endOffset) });
  }

  /** A place that is empty, or holds only marks, gets the next character that is shown. */
  rangeOf(place: Place): Range {
    const part = shownPartOf(this.map, place);
    const start = Math.min(part.start, this.length - 1);
    const [first, last] = [this.pointOf(start), this.pointOf(Math.max(start, part.end - 1))];
    const range = new Range();
    if (!first || !last) return range;
    range.setStart(...first);
    range.setEnd(last[0], last[1] + 1);
    return range;
  }
}
