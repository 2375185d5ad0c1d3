import { plain } from "./plain-text";

const LOCALES = (
  "en en-IN zh zh-Hant yue ja ko hi bn mr ta te gu pa ur ar fa he tr ru uk pl cs de nl sv da nb fi fr es es-MX pt " +
  "pt-PT it ro el hu id ms vi th fil sw"
).split(" ");
/** These numbers bring out each plural form of a scale word. */
const SAMPLES = [1, 1.5, 2, 5];
/** Informal scale words that `Intl` does not know, by their power of ten. */
const INFORMAL = {
  1: "十 십",
  2: "百 백 hundred",
  3: "grand tsd к الف",
  4: "w",
  5: "lakhs lac lacs",
  6: "mm kk кк",
};
const SPACED_SCRIPTS = "Latn Cyrl Grek Arab Hebr Deva Beng Taml Telu Gujr Guru"
  .split(" ")
  .map((script) => String.raw`(?=[\p{L}\p{M}])\p{sc=${script}}`);
const CURRENCY = "usd|eur|euros?|gbp|chf|jpy|cny|inr|kr";

interface Scales {
  /** A word can stand for several: `b` is a billion in English and a thousand in Turkish. */
  powers: Map<string, number[]>;
  /** Matches a scale word at `lastIndex`, and captures it without a closing full stop. */
  after: RegExp;
  /** Matches a word of scale that comes before its digits, as in Swahili, and those digits. */
  before: RegExp;
}

function compactForms(locale: string, compactDisplay: "short" | "long"): [string, number, boolean][] {
  const format = new Intl.NumberFormat(locale, { notation: "compact", compactDisplay, numberingSystem: "latn" });
  const powers = Array.from({ length: 10 }, (_, index) => index + 3);
  return powers.flatMap((power) =>
    SAMPLES.flatMap((sample): [string, number, boolean][] => {
      const parts = format.formatToParts(sample * 10 ** power);
      const textOf = (kind: string): string[] => parts.filter(({ type }) => type === kind).map(({ value }) => value);
      const [word, digits] = [plain(textOf("compact").join(" ")).replace(/\.$/, ""), textOf("integer").join("")];
      return word && digits ? [[word, power - digits.length + 1, parts[0]?.type === "compact"]] : [];
    }),
  );
}

/** A long word may have any ending. A short one must stop there, unless another script or a currency follows. */
function patternOf(word: string): string {
  const letters = word.replaceAll(".", "\\.").replaceAll(" ", "\\s");
  const script = SPACED_SCRIPTS.find((each) => new RegExp(each, "u").test(word));
  return script && word.length < 5 ? `${letters}(?=(?:${CURRENCY})?(?!${script}))` : letters;
}

function derive(): Scales {
  const forms = LOCALES.flatMap((locale) => [...compactForms(locale, "short"), ...compactForms(locale, "long")]);
  for (const [power, words] of Object.entries(INFORMAL)) {
    for (const word of words.split(" ")) forms.push([word, Number(power), false]);
  }
  const powers = new Map<string, number[]>();
  for (const [word, power] of forms) powers.set(word, [...new Set([...(powers.get(word) ?? []), power])]);
  const longestFirst = [...powers.keys()].sort((a, b) => b.length - a.length);
  const leading = new Set(forms.flatMap(([word, , leads]) => (leads && word.length > 1 ? word : [])));
  return {
    powers,
    after: new RegExp(String.raw`[\s-]?(${longestFirst.map(patternOf).join("|")})\.?`, "uy"),
    before: new RegExp(String.raw`(?<!\p{L}|\d\s?)(${[...leading].join("|")})\s(\d+(?:[.,]\d+)*)`, "gu"),
  };
}

let derived: Scales | undefined;

/** Returns the major languages' scale words, such as "k" and "million", in lower case. They are built on first use. */
export const scales = (): Scales => (derived ??= derive());
