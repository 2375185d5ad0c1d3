const SCALES: Record<string, number> = { k: 1e3, thousand: 1e3, m: 1e6, mn: 1e6, million: 1e6, bn: 1e9, billion: 1e9 };

/** Digits with any single marks between them, and perhaps a word of scale. */
const FIGURE = new RegExp(
  String.raw`(\d+(?:(?:, |[\s\p{Pd}.,'’_·٫٬/])\d+)*)(?:\s?(${Object.keys(SCALES).join("|")})(?!\p{L}))?`,
  "gu",
);
/** Marks that may stand within one number or between two. */
const LOOSE_MARK = /, |[\s\p{Pd}/]/u;
const MOST_PIECES = 12;

/** Unicode keeps every script's digits in runs of ten, from zero. */
function asciiDigit(digit: string): string {
  const point = digit.codePointAt(0) ?? 0;
  let first = point;
  while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
  return String((point - first) % 10);
}

/** The values that `digits` can stand for. `1.500` is read as thousands, unless a scale follows. */
function valuesOf(digits: string, scale: number): number[] {
  const joined = Number(digits.replace(/\D/g, ""));
  const [, whole, fraction] = /^(.+)[.,٫](\d+)$/.exec(digits) ?? [];
  if (!whole || !fraction || (fraction.length === 3 && scale === 1)) return [joined * scale];
  const decimal = Number((Number(`${whole.replace(/\D/g, "")}.${fraction}`) * scale).toPrecision(15));
  return /\D/.test(whole) || fraction.length >= 3 ? [decimal, joined * scale] : [decimal];
}

function figuresIn(text: string): { pieces: string[]; scale: number }[] {
  const figures = text.replace(/(?![0-9])\p{Nd}/gu, asciiDigit).matchAll(FIGURE);
  return Array.from(figures, ([, digits = "", scale = ""]) => ({
    pieces: digits.split(LOOSE_MARK),
    scale: SCALES[scale] ?? 1,
  }));
}

/** The numbers that a secret names, each with the values that it can stand for. `text` must be in lower case. */
export function numbersNamedBy(text: string): number[][] {
  return figuresIn(text).flatMap(({ pieces, scale }) => {
    const isOneNumber = pieces.slice(1).every((piece) => /^\d{3}(?!\d)/.test(piece));
    return (isOneNumber ? [pieces.join("")] : pieces).map((digits) => valuesOf(digits, scale));
  });
}

/** Every number that a reader could take from `text`: `180 185 000` holds 180 and 185000 among others. */
export function numbersReadableIn(text: string): Set<number> {
  const numbers = new Set<number>();
  for (const { pieces, scale } of figuresIn(text)) {
    for (let first = 0; first < pieces.length; first++) {
      for (let end = first + 1; end <= Math.min(pieces.length, first + MOST_PIECES); end++) {
        const digits = pieces.slice(first, end).join("");
        for (const value of [...valuesOf(digits, 1), ...valuesOf(digits, scale)]) numbers.add(value);
      }
    }
  }
  return numbers;
}
