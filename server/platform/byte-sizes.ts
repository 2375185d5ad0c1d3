// Pages import this file too, so it imports nothing.

const PREFIXES = ["", "K", "M", "G", "T"];
const SIZE = /^(\d+(?:\.\d+)?)\s*(?:([KMGT])(I)?)?B?$/;

/** Reads `1000`, `500MB` or `1.5 GiB`, in any letter case. Anything else gives NaN. */
export function bytesIn(text: string): number {
  const [, amount, prefix = "", binary] = SIZE.exec(text.toUpperCase()) ?? [];
  return Math.round(Number(amount) * (binary ? 1024 : 1000) ** PREFIXES.indexOf(prefix));
}

/** In the units that spell it more simply, so that a setting reads as it was written. */
export function formatBytes(bytes: number): string {
  const [base, suffix] = bytes % 1024 === 0 && bytes % 1000 !== 0 ? [1024, "iB"] : [1000, "B"];
  const power = PREFIXES.findLastIndex((_, each) => bytes >= base ** each);
  if (power < 1) return `${bytes} bytes`;
  return `${Number((bytes / base ** power).toFixed(1))} ${PREFIXES[power]}${suffix}`;
}
