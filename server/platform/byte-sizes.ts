// Pages import this file too, so it imports nothing.

const PREFIXES = ["", "K", "M", "G", "T"];
const SIZE = /^(\d+(?:\.\d+)?)\s*(?:([KMGT])(I)?)?B?$/;

/** Reads `1000`, `500MB` or `1.5 GiB`, in any letter case. Anything else gives NaN. */
export function bytesIn(text: string): number {
  const [, amount, prefix = "", binary] = SIZE.exec(text.toUpperCase()) ?? [];
  return Math.round(Number(amount) * (binary ? 1024 : 1000) ** PREFIXES.indexOf(prefix));
}

function inUnits(bytes: number, base: number, suffix: string): string {
  const power = PREFIXES.findLastIndex((_, each) => bytes >= base ** each);
  if (power < 1) return bytes === 1 ? "1 byte" : `${bytes} bytes`;
  return `${Number((bytes / base ** power).toFixed(1))} ${PREFIXES[power]}${suffix}`;
}

export const formatBytes = (bytes: number): string => inUnits(bytes, 1000, "B");
export const formatSize = (bytes: number): string => inUnits(bytes, 1024, "iB");

/** Formats a limit in the units that the operator probably used, decimal or binary. */
export function formatLimit(bytes: number): string {
  return bytes % 1024 === 0 && bytes % 100_000 !== 0 ? formatSize(bytes) : formatBytes(bytes);
}
