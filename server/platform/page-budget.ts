export const PAGE_BYTES = 128 * 1024;

export const jsonBytes = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** As many items as fit a page's size as JSON, and always at least one. */
export function withinBudget<Item>(items: Item[], maxBytes = PAGE_BYTES): Item[] {
  let bytes = "[".length;
  const firstOver = items.findIndex((item) => (bytes += jsonBytes(item) + 1) > maxBytes);
  return firstOver === -1 ? items : items.slice(0, Math.max(1, firstOver));
}
