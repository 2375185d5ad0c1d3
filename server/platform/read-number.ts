import { NumberParser } from "@internationalized/number";

/** A space, an apostrophe and the Arabic group mark can only ever set thousands apart. */
const SPACERS = /[\s'’ʼ´٬]/gu;
const ARABIC_POINT = "٫";
const LOOKALIKES: Record<string, string> = { "−": "-", "－": "-", "，": ",", "،": ",", "．": "." };

/**
 * The ways in which people write a figure. The parser drops a group mark wherever it stands, and so would read "12,50"
 * as 1250. It is therefore given only a figure that has the shape of its locale.
 */
const WAYS = [
  // 1,234,567.8 and 1 234 567.8, and India's 12,34,567.8
  {
    locale: "en",
    shape: /^(?:\d*|[1-9]\d{0,2}([, ])(?:\d{3}\1)*\d{3}|[1-9]\d?([, ])(?:\d\d\2)+\d{3})(?:[.٫]\d*)?$/,
  },
  // 1234,567 with only its last group set apart, and China's 123,4567
  { locale: "en", shape: /^[1-9](?:\d*,\d{3}|\d{0,3}(?:,\d{4})+)$/ },
  // 1.234.567,8 and 1 234 567,8, and 1234.567 with only its last group set apart
  { locale: "de", shape: /^(?:\d*|[1-9]\d{0,2}([. ])(?:\d{3}\1)*\d{3})(?:,\d*)?$|^[1-9]\d*\.\d{3}$/ },
];

let digitsByScript: string[][] | undefined;

/** The parser knows the digits of only six scripts, and the browser knows those of all. */
function latinDigitOf(digit: string): string {
  digitsByScript ??= Intl.supportedValuesOf("numberingSystem").map((numberingSystem) =>
    Array.from((9876543210).toLocaleString("en", { numberingSystem, useGrouping: false })).reverse(),
  );
  return String(digitsByScript.find((digits) => digits.includes(digit))?.indexOf(digit) ?? digit);
}

function withoutUnit(text: string, unit: string): string {
  if (text.endsWith(unit)) return text.slice(0, -unit.length).trim();
  return text.startsWith(unit) ? text.slice(unit.length).trim() : text;
}

const inFull = (value: number, useGrouping = false): string =>
  value.toLocaleString("en", { useGrouping, maximumSignificantDigits: 21 });

const significantDigitsOf = (figure: string): string => figure.replace(/\D/g, "").replace(/^0+|0+$/g, "");

/** Every number that the text can mean, the largest in size first. There is none if it is not a figure. */
export function readingsOf(typed: string, unit = ""): number[] {
  const [lowerUnit, visible] = [
    unit.toLowerCase(),
    typed
      .replace(/\p{Cf}/gu, "")
      .trim()
      .toLowerCase(),
  ];
  // A unit such as "000" or "." must not take a part of the figure with it.
  const text = (/^[\p{L}\p{Sc}%]/u.test(unit) ? withoutUnit(visible, lowerUnit) : visible)
    .replace(/[^\0-\x7f]/gu, (each) => LOOKALIKES[each] ?? (/\p{Nd}/u.test(each) ? latinDigitOf(each) : each))
    .replace(SPACERS, " ");
  const [, sign = "", figure = "", k] = /^([+-]?) ?(.*?) ?(k)?$/.exec(text) ?? [];
  // Beside a unit such as "kEUR" or "km", a "k" may only repeat the unit.
  if (!/\d/.test(figure) || (k && lowerUnit.startsWith("k"))) return [];

  const values = WAYS.filter(({ shape }) => shape.test(figure)).map(({ locale }) =>
    new NumberParser(locale).parse(figure.replaceAll(" ", "").replace(ARABIC_POINT, ".")),
  );
  // A figure with more digits than a number holds would be rounded to another one.
  if (values.some((value) => significantDigitsOf(inFull(value)) !== significantDigitsOf(figure))) return [];
  // The exponent is shifted in the text, because 1.1 * 1000 is not quite 1100.
  const scaled = values.map((value) => Number(`${sign}${inFull(value)}e${k ? 3 : 0}`) || 0);
  return [...new Set(scaled)].sort((a, b) => Math.abs(b) - Math.abs(a));
}

/** Three decimals would look like a group of thousands, so they get a fourth. */
const withPlainDecimals = (figure: string): string => figure.replace(/^-?[1-9]\d*\.\d{3}$/, "$&0");

/** Writes a number for a field, in a form that `readingsOf` can read in only one way. */
export function writeNumber(value: number): string {
  return withPlainDecimals(inFull(value));
}

/** Writes a number for display. Spaces set the thousands apart, since no locale takes those for a decimal mark. */
export function showNumber(value: number): string {
  return withPlainDecimals(inFull(value, true).replaceAll(",", "\u00a0"));
}
