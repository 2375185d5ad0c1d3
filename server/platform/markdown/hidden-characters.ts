import { withWordSymbols } from "./word-symbols";

const scripts = (names: string): string => `[${names.replace(/(\w+) ?/g, "\\p{sc=$1}")}]`;

const RIGHT_TO_LEFT = scripts("Arab Hebr Syrc Thaa Nkoo Adlm Rohg Mand");
const JOINING = scripts("Arab Syrc Nkoo Adlm Mong Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Tibt Mymr Khmr");
const UNSPACED = scripts("Thai Laoo Khmr Mymr");
const PICTURE = String.raw`\p{Extended_Pictographic}`;

const TAG_OFFSET = 0xe0000;
const inTags = (word: string): string => word.replace(/./g, (c) => String.fromCodePoint(TAG_OFFSET + c.charCodeAt(0)));

/** Where a character with no shape is part of ordinary writing. Each looks back at a visible one, so no run passes. */
const ORDINARY = [
  String.raw`(?<=${PICTURE})[\uFE0E\uFE0F]`,
  String.raw`(?<=[\d#*])\uFE0F(?=\u20E3)`,
  String.raw`(?<=${PICTURE}[\uFE0F\p{Emoji_Modifier}]?)\u200D(?=${PICTURE})`,
  // Only the flags that exist: any other tags after a black flag are hidden words.
  String.raw`(?<=\u{1F3F4})(?:${["gbeng", "gbsct", "gbwls"].map(inTags).join("|")})\u{E007F}`,
  String.raw`(?<=${JOINING}\p{M}{0,3})[\u200C\u200D](?!\p{N})`,
  String.raw`(?<=${UNSPACED})\u200B(?=${UNSPACED})`,
  String.raw`(?<=\p{sc=Han})[\uFE00-\uFE02\u{E0100}-\u{E011F}]`,
  String.raw`(?<=[\u1820-\u18AA])[\u180B-\u180F]`,
  // Direction marks settle punctuation in right-to-left text. Before a figure they can change which comes first.
  String.raw`(?:(?<=${RIGHT_TO_LEFT}[^\n\p{Cf}]{0,20})|(?<!\p{Cf})(?=.${RIGHT_TO_LEFT}))[\u200E\u200F\u061C](?!\P{L}{0,3}\p{N})`,
].join("|");

/** Format characters that are drawn, such as the Arabic number sign. */
const DRAWN = String.raw`[\u0600-\u0605\u06DD\u070F\u0890\u0891\u08E2\u{110BD}\u{110CD}]`;
/** A private code has a shape only in the font that its writer had. */
const SHAPELESS = String.raw`(?![\t\n]|${DRAWN})[\p{DI}\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Zl}\p{Zp}\p{NChar}\u2800\uFFFC]`;

const SCANNER = new RegExp(String.raw`(?=${SHAPELESS})(?:${ORDINARY}|\r\n|((?:(?!\r\n)${SHAPELESS})+))`, "gu");

const MAX_NAMED = 4;

export const codePointOf = (code: number): string => `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;

function nameOf(run: string): string {
  const codes = Array.from(run, (character) => character.codePointAt(0) ?? 0);
  const distinct = [...new Set(codes)];
  const names = distinct.slice(0, MAX_NAMED).map(codePointOf);
  const count = codes.length > names.length ? ` ×${codes.length}` : "";
  // Tag characters mirror ASCII, and a model reads them as words.
  const spelled = codes
    .filter((code) => code >= TAG_OFFSET + 0x20 && code < TAG_OFFSET + 0x7f)
    .map((code) => String.fromCharCode(code - TAG_OFFSET))
    .join("");
  const shapes = withWordSymbols(run).replace(/[\p{C}\p{DI}\p{Z}\u2800\uFFFC]/gu, "");
  return `⟦${shapes && `${shapes} `}${spelled ? `hidden text: ${spelled}` : names.join(" ") + (distinct.length > MAX_NAMED ? " …" : "") + count}⟧`;
}

/** The text cut at each run of characters that hide or reorder. Odd places hold a name for the run, in its stead. */
export function splitAtHidden(text: string): string[] {
  const pieces: string[] = [];
  let from = 0;
  for (const { 1: run, index } of text.matchAll(SCANNER)) {
    if (run === undefined) continue;
    pieces.push(text.slice(from, index), nameOf(run));
    from = index + run.length;
  }
  return [...pieces, text.slice(from)];
}

export const countHidden = (text: string): number => (splitAtHidden(text).length - 1) / 2;
