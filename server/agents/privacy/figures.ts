import { withEnglishAsDigits } from "./number-words";
import { plain, visible } from "./plain-text";
import { scales } from "./scales";

/** Digits with any single marks between them. */
const DIGITS = /\d+(?:(?:, |[\s\p{Pd}.,'’_·٫٬/])\d+)*/gu;
/** Separators that may be inside one number or between two numbers. */
const LOOSE_MARK = /, |[\s\p{Pd}/]/u;
/** Text that may join the parts of one number. */
const JOINT = /^,?\s?(?:(?:and|und|et|y|e|и|و|零)\s?)?$/u;
/** After a space, these lower-case letters are words or units, not scales: only `5 E` is Hungarian for 5,000. */
const LONE_LETTER = /(?<=\d\s)[bejlnw](?!\p{L})/gu;
const MOST_PIECES = 12;
const MOST_PARTS = 6;
const MOST_WORDS = 3;

/** Digits and the scale words after them. `1億2千万` has two parts, and the second is `joined` to the first. */
interface NumberPart {
  pieces: string[];
  words: string[];
  joined: boolean;
}

/** Unicode keeps every script's digits in runs of ten, from zero. */
function asciiDigit(digit: string): string {
  const point = digit.codePointAt(0) ?? 0;
  let first = point;
  while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
  return String((point - first) % 10);
}

/** The values that `digits` can stand for. `1.500` is read as thousands, unless a scale follows. */
function valuesOf(digits: string, isScaled: boolean): number[] {
  if (!/\D/.test(digits)) return [Number(digits)];
  const joined = Number(digits.replace(/\D/g, ""));
  const [, whole, fraction] = /^(.+)[.,٫](\d+)$/.exec(digits) ?? [];
  if (!whole || !fraction || (fraction.length === 3 && !isScaled)) return [joined];
  const decimal = Number(`${whole.replace(/\D/g, "")}.${fraction}`);
  return /\D/.test(whole) || fraction.length >= 3 ? [decimal, joined] : [decimal];
}

function partsIn(given: string): NumberPart[] {
  const ascii = withEnglishAsDigits(visible(given)).replace(/(?![0-9])\p{Nd}/gu, asciiDigit);
  if (!/\d/.test(ascii)) return [];
  const { after, before } = scales();
  const text = plain(ascii.replace(LONE_LETTER, "|")).replace(before, "$2 $1");
  let scaledEnd: number | null = null;
  let lastWords = "";
  return Array.from(text.matchAll(DIGITS), ({ 0: digits, index }) => {
    const follows = scaledEnd !== null && JOINT.test(text.slice(scaledEnd, index));
    const words: string[] = [];
    scaledEnd = null;
    after.lastIndex = index + digits.length;
    for (let word; words.length < MOST_WORDS && (word = after.exec(text)?.[1]); scaledEnd = after.lastIndex) {
      words.push(word.replace(/\s/g, " "));
    }
    // A repeated scale, as in "185k, 190k", means a list. The parts of one number have different scales.
    const joined = follows && (words.join() !== lastWords || LOOSE_MARK.test(digits));
    lastWords = words.join();
    return { pieces: digits.split(LOOSE_MARK), words, joined };
  });
}

const powersOf = (word: string): number[] => scales().powers.get(word) ?? [];
const exact = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(15)));

/** Adds up the parts of a number. A scale word also multiplies smaller parts before it: `3千500万` is 3,500 × 万. */
function totalOf(parts: NumberPart[], digitReading: number, wordReading: number): number {
  const sums: { value: number; power: number }[] = [];
  for (const { pieces, words } of parts) {
    const values = valuesOf(pieces.join(""), words.length > 0);
    const sum = { value: values[digitReading] ?? values[0] ?? 0, power: 0 };
    for (const powers of words.map(powersOf)) {
      const power = powers[wordReading] ?? powers[0] ?? 0;
      while ((sums.at(-1)?.power ?? Infinity) < power) sum.value += sums.pop()?.value ?? 0;
      sum.value *= 10 ** power;
      sum.power += power;
    }
    sums.push(sum);
  }
  return exact(sums.reduce((total, { value }) => total + value, 0));
}

/** Returns every value that these parts can mean when read as one number. */
function totalsOf(parts: NumberPart[]): number[] {
  const totals = [totalOf(parts, 0, 0)];
  // Long compounds get only their likeliest reading, so that no text is slow to read.
  if (parts.length > 2) return totals;
  const isMarked = parts.some(({ pieces }) => /\D/.test(pieces.join("")));
  const readings = Math.max(1, ...parts.map(({ words }) => Math.max(...words.map((word) => powersOf(word).length))));
  for (let word = 0; word < readings; word++) {
    if (word > 0) totals.push(totalOf(parts, 0, word));
    if (isMarked) totals.push(totalOf(parts, 1, word));
  }
  // Digits that trail a scale may also be its decimals, as in `1万8` and `1m85`.
  const [first, second, third] = parts;
  if (first && second?.words.length === 0 && !third) {
    totals.push(totalOf([{ ...first, pieces: [...first.pieces, ".", ...second.pieces] }], 0, 0));
  }
  return totals;
}

/** Returns the parts from `start` on that may form one number. */
function compoundAt(parts: NumberPart[], start: number): NumberPart[] {
  const rest = parts.slice(start, start + MOST_PARTS);
  const end = rest.findIndex(({ joined }, index) => index > 0 && !joined);
  return end < 0 ? rest : rest.slice(0, end);
}

/** The numbers that a secret names, each with the values that it can stand for. */
export function numbersNamedBy(text: string): number[][] {
  const parts = partsIn(text);
  return parts.flatMap((part, index) => {
    const { pieces, words, joined } = part;
    const isOneNumber = pieces.slice(1).every((piece) => /^\d{3}(?!\d)/.test(piece));
    if (!isOneNumber) return pieces.map((piece) => totalsOf([{ ...part, pieces: [piece] }]));
    if (joined) return [];
    const totals = totalsOf(compoundAt(parts, index));
    // In "120 t" or "500 mi", the word may be a unit.
    const mayBeUnit = /^(?:t|l|w|n|mi|mm|tn)$/.test(words.join());
    return [mayBeUnit ? [...totals, ...valuesOf(pieces.join(""), false)] : totals];
  });
}

/**
 * Returns every number that a reader could see in `text`, in any script's digits and with any major language's
 * abbreviations. It prefers too many to too few: `180 185 000` gives 180 and 185000, and `185万` gives 185 and 1850000.
 */
export function numbersReadableIn(text: string): Set<number> {
  const numbers = new Set<number>();
  const add = (values: number[]): void => values.forEach((value) => numbers.add(value));
  const parts = partsIn(text);
  parts.forEach((part, index) => {
    const { pieces, words } = part;
    for (let first = 0; first < pieces.length; first++) {
      for (let end = first + 1; end <= Math.min(pieces.length, first + MOST_PIECES); end++) {
        const some = pieces.slice(first, end);
        add(valuesOf(some.join(""), false));
        // The next word may only look like a scale.
        words.forEach((_, last) => add(totalsOf([{ ...part, pieces: some, words: words.slice(0, last + 1) }])));
      }
    }
    // In a list such as `17万5000, 18万5000`, one run of digits ends a number and starts the next.
    const rest = compoundAt(parts, index).slice(1);
    for (const head of pieces.length > 1 ? [part, { ...part, pieces: pieces.slice(-1) }] : [part]) {
      rest.forEach((last, between) => {
        const start = [head, ...rest.slice(0, between)];
        add(totalsOf([...start, last]));
        if (last.pieces.length > 1) add(totalsOf([...start, { ...last, pieces: last.pieces.slice(0, 1), words: [] }]));
      });
    }
  });
  return numbers;
}
