import { toCardinal as arabic } from "n2words/ar-SA";
import { toCardinal as german } from "n2words/de-DE";
import { toCardinal as english } from "n2words/en-US";
import { toCardinal as spanish } from "n2words/es-ES";
import { toCardinal as french } from "n2words/fr-FR";
import { toCardinal as hindi } from "n2words/hi-IN";
import { toCardinal as indonesian } from "n2words/id-ID";
import { toCardinal as italian } from "n2words/it-IT";
import { toCardinal as japanese } from "n2words/ja-JP";
import { toCardinal as korean } from "n2words/ko-KR";
import { toCardinal as dutch } from "n2words/nl-NL";
import { toCardinal as polish } from "n2words/pl-PL";
import { toCardinal as portuguese } from "n2words/pt-PT";
import { toCardinal as russian } from "n2words/ru-RU";
import { toCardinal as swedish } from "n2words/sv-SE";
import { toCardinal as turkish } from "n2words/tr-TR";
import { toCardinal as chinese } from "n2words/zh-Hans-CN";
import { plain } from "./plain-text";

// Finds numbers that are written as words. English is parsed, in the many ways that people say a figure. For other
// languages, only a number's standard spelling is searched for.

const SMALL_NUMBERS = new Map(Array.from({ length: 100 }, (_, number) => [english(number).replace("-", ""), number]));
const UNITS = [...SMALL_NUMBERS.keys()].slice(1, 10).join("|");
const TENS = [...SMALL_NUMBERS].flatMap(([word, number]) => (number >= 20 && number % 10 === 0 ? word : [])).join("|");
const UNDER_TWENTY = [...SMALL_NUMBERS.keys()].slice(0, 20).join("|");
const SMALL_NUMBER = new RegExp(String.raw`\b(?:(?:${TENS})(?:[\s\p{Pd}]?(?:${UNITS}))?|${UNDER_TWENTY})\b`, "giu");
const SCALE = "hundred|thousand|grand|lakh|crore|million|billion";

/** These rewrites apply in order. They keep the scale words, which figures.ts reads after digits. */
const REWRITES: [RegExp, (words: string, ...parts: string[]) => string][] = [
  [SMALL_NUMBER, (words) => String(SMALL_NUMBERS.get(plain(words).replace(/\P{L}/gu, "")))],
  [
    new RegExp(String.raw`(?<!and )\b(half|a quarter of) an? (?=${SCALE})`, "gi"),
    (_, part) => (/half/i.test(part) ? "0.5 " : "0.25 "),
  ],
  [new RegExp(String.raw`\ban? (?=${SCALE})`, "gi"), () => "1 "],
  [new RegExp(String.raw`(?<=\d) (${SCALE}) and a half\b(?! (?:${SCALE}))`, "gi"), (_, scale) => `.5 ${scale}`],
  [/(?<=\d) and a half\b/gi, () => ".5"],
  [/(?<=\d) point (\d+(?: \d\b)*)/gi, (_, digits) => `.${digits.replaceAll(" ", "")}`],
  [/(?<=\d )oh(?= \d| oh\b)|(?<=\boh )oh\b/gi, () => "0"],
  [new RegExp(String.raw`(?<=${SCALE})\p{Pd}(?=\d|and\b)|(?<=\band)\p{Pd}(?=\d)`, "giu"), () => " "],
];

/** `one hundred and forty-six thousand` becomes `1 hundred and 46 thousand`. */
export function withEnglishAsDigits(text: string): string {
  return REWRITES.reduce((rewritten, [pattern, rewrite]) => rewritten.replace(pattern, rewrite), text);
}

const LANGUAGES: ((number: number) => string)[] = [
  ...[arabic, dutch, french, german, hindi, indonesian, italian, japanese, korean, polish, portuguese],
  ...[russian, spanish, swedish, turkish, chinese],
  (number) => chinese(number, { formal: false }),
  (number) => german(number).replace(/^ein(?=hundert|tausend)/, ""),
];

/** A shorter spelling is often a word of another language too, as `cent` and `bin` are. */
const SHORTEST_BYTES = 6;

/** Keeps only letters and digits, without accents, because people space and hyphenate number words in many ways. */
export function lettersOf(text: string): string {
  return plain(text)
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Spells a number in the major languages, in `lettersOf` form. Small numbers are skipped, as any text would match. */
export function spellingsOf(number: number): string[] {
  if (number <= 100 || number > Number.MAX_SAFE_INTEGER) return [];
  const spellings = LANGUAGES.map((spell) => lettersOf(spell(number)));
  return spellings.filter((each) => Buffer.byteLength(each) >= SHORTEST_BYTES);
}
