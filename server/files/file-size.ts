// Pages import this too, so it imports nothing.

const UNITS = ["KiB", "MiB", "GiB"];

export function formatSize(bytes: number): string {
  const power = Math.min(UNITS.length, Math.floor(Math.log2(bytes || 1) / 10));
  if (power === 0) return bytes === 1 ? "1 byte" : `${bytes} bytes`;
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power - 1]}`;
}
