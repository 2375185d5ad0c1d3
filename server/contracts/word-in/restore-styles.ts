import type { Styles } from "./styles";
import { child, childrenNamed, descendants, type XmlElement } from "./xml";

// When LibreOffice saves a tracked deletion of whole paragraphs, it gives their style to the paragraph after them. So a
// clause would come back as a heading, or a heading as a clause. Our files name each paragraph's style in a bookmark.

/** Word does not list a bookmark whose name begins with an underscore. */
export const styleBookmark = (style: string, number: number): string => `_Style_${style}_${number}`;

function styleWhenSent(paragraph: XmlElement): string | undefined {
  const names = descendants(paragraph, "bookmarkStart").map(({ attributes }) => attributes.name ?? "");
  return names.map((name) => /^_Style_(\w+)_\d+$/.exec(name)?.[1]).findLast(Boolean);
}

/** Gives a paragraph its own style back, if it has that of the deleted ones above it and nobody tracked such a change. */
export function restoreStyles(body: XmlElement, styles: Styles): void {
  const deleted = new Set<string | undefined>();
  for (const paragraph of childrenNamed(body, "p")) {
    const properties = child(paragraph, "pPr");
    const style = child(properties, "pStyle")?.attributes;
    if (["del", "moveFrom"].some((name) => child(child(properties, "rPr"), name))) {
      // A paragraph that keeps some words is being joined to the next, which may rightly take its style.
      if (!childrenNamed(paragraph, "r").some((run) => child(run, "t"))) deleted.add(style?.val);
      continue;
    }
    const own = style && deleted.has(style.val) && !child(properties, "pPrChange") && styleWhenSent(paragraph);
    if (own && styles.chainOf(own).length > 0) style.val = own;
    deleted.clear();
  }
}
