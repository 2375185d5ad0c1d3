/** The style sheet colours these. A later one is drawn over an earlier one. */
const NAMES = ["commented", "chosen-words"] as const;

/**
 * Colours ranges without adding an element, so the words stay exactly as they are shown and copied. Returns a function
 * that ends it. A browser without highlights shows none, and each comment still quotes its words.
 */
export function highlight(name: (typeof NAMES)[number], ranges: Range[]): () => void {
  if (!("highlights" in CSS)) return () => undefined;
  // A page may show several documents, which share each highlight.
  const shared = CSS.highlights.get(name) ?? new Highlight();
  shared.priority = NAMES.indexOf(name);
  CSS.highlights.set(name, shared);
  for (const range of ranges) shared.add(range);
  return () => ranges.forEach((range) => shared.delete(range));
}
