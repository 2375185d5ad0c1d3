/** A line's element id. Any link to `#line-12` on the viewer loads that line if need be, and shows it. */
export function lineAnchor(seq: number): string {
  return `line-${seq}`;
}

export function seqOfHash(hash: string): number | null {
  const digits = /^#line-([1-9]\d{0,8})$/.exec(hash)?.[1];
  return digits ? Number(digits) : null;
}

/** The range to read, to show a line with what was said around it. */
export function around(seq: number): { since: number; limit: number } {
  return { since: Math.max(0, seq - 11), limit: 31 };
}
