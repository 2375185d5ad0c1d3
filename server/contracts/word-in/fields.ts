import { drawnIn } from "../blocks/symbol-fonts";
import type { Counters } from "./counters";
import { LEVELS, type List, type Lists } from "./lists";
import type { Losses } from "../blocks/losses";
import { child, childrenNamed, flagOf, integerIn, valueOf, type XmlElement } from "./xml";

/** A field has a code, such as `REF _Ref12 \r`, and then usually the result that Word last showed for it. */
export interface Field {
  code: string;
  isInResult: boolean;
  hasShown: boolean;
  link?: string;
  /** The settings of a check box or drop-down list. */
  form?: XmlElement;
}

export const checkBox = (isChecked: boolean | undefined): string => (isChecked ? "☒" : "☐");

function parseCode(code: string): { name: string; words: string[]; option: (letter: string) => string | undefined } {
  const [name = "", ...words] = Array.from(
    code.matchAll(/"([^"]*)"|\\\S|[^\s"]+/g),
    ([word, quoted]) => quoted ?? word,
  );
  const option = (letter: string): string | undefined => {
    const at = words.findIndex((word) => word.toLowerCase() === `\\${letter}`);
    return at === -1 ? undefined : (words[at + 1] ?? "");
  };
  return { name: name.toUpperCase(), words, option };
}

const firstArgument = ([first = ""]: string[]): string => (/^\\.$/.test(first) ? "" : first);

export function linkOfField(code: string): string | undefined {
  const { name, words, option } = parseCode(code);
  const address = name === "HYPERLINK" && firstArgument(words);
  return address ? address + (option("l") ? `#${option("l")}` : "") : undefined;
}

const FORMATS: Record<string, string> = {
  1: "decimal",
  a: "lowerLetter",
  A: "upperLetter",
  i: "lowerRoman",
  I: "upperRoman",
};

/** Makes a list from the first label of each level. */
function builtIn(labels: string): List {
  const levels = labels.split(" ").map((label, index) => ({
    format: FORMATS[label.replace(/\W/g, "")] ?? "decimal",
    pattern: label.replace(/\w/, `%${index + 1}`),
    start: 1,
  }));
  return { definition: {}, levels, restarts: new Set() };
}

function legal(end: string): List {
  const numbers = Array.from({ length: LEVELS }, (_, index) => `%${index + 1}`);
  const patterns = numbers.map((_, index) => numbers.slice(0, index + 1).join(".") + end);
  return {
    definition: {},
    levels: patterns.map((pattern) => ({ format: "decimal", pattern, start: 1 })),
    restarts: new Set(),
  };
}

const OUTLINE = "I. A. 1. a) (1) (a) (i) (a) (i)";
const NUMBER_DEFAULT = builtIn("1) a) i) (1) (a) (i) 1. a. i.");
const NAMED_LISTS = new Map([
  ["numberdefault", NUMBER_DEFAULT],
  ["outlinedefault", builtIn(OUTLINE)],
  ["legaldefault", legal(".")],
]);
const AUTOMATIC_LISTS = new Map([
  ["AUTONUM", builtIn("1. 1. 1. 1. 1. 1. 1. 1. 1.")],
  ["AUTONUMOUT", builtIn(OUTLINE)],
  ["AUTONUMLGL", legal(".")],
]);

interface Surroundings {
  lists: Lists;
  counters: Counters;
  losses: Losses;
  headingLevel: number | undefined;
  /** The level of the last number in this paragraph. */
  levelBefore: number | undefined;
}

function listNumber(code: string, { lists, counters, levelBefore }: Surroundings): string {
  const { words, option } = parseCode(code);
  const name = firstArgument(words);
  const list =
    (name ? (lists.named(name) ?? NAMED_LISTS.get(name.toLowerCase())) : counters.last?.list) ?? NUMBER_DEFAULT;
  const level = (integerIn(option("l")) ?? (levelBefore ?? -1) + 2) - 1;
  return counters.next(list, Math.max(0, Math.min(level, LEVELS - 1)), integerIn(option("s")));
}

/** What Word draws for a field whose result it does not store. */
export function drawField({ code, form }: Field, around: Surroundings): string {
  const { name, words, option } = parseCode(code);
  const automatic = AUTOMATIC_LISTS.get(name);
  if (automatic) {
    const label = around.counters.next(automatic, (around.headingLevel ?? 1) - 1);
    return label.replace(/\.$/, option("e") === undefined ? (option("s") ?? ".") : "");
  }
  switch (name) {
    case "LISTNUM":
      return listNumber(code, around);
    case "FORMCHECKBOX":
      return checkBox(flagOf(child(form, "checkBox"), "checked") ?? flagOf(child(form, "checkBox"), "default"));
    case "FORMDROPDOWN": {
      const list = child(form, "ddList");
      const chosen = integerIn(valueOf(list, "result") ?? valueOf(list, "default")) ?? 0;
      return childrenNamed(list, "listEntry")[chosen]?.attributes.val ?? "";
    }
    case "SYMBOL":
      return drawnIn(option("f"), String.fromCharCode(Number(words[0]) || 0x20));
    case "MACROBUTTON":
    case "GOTOBUTTON":
      return code.trim().replace(/^\S+\s+\S+\s*/, "");
    case "EQ":
      around.losses.note("equation", code.trim().slice(2));
      return code.trim().slice(2).trim();
    default:
      return "";
  }
}
