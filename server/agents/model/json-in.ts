import { jsonrepair } from "jsonrepair";

const THOUGHT_START = /<(?:think|thinking|thought|reasoning)>|\[THINK\]/i;
const THOUGHT_END = /<\/(?:think|thinking|thought|reasoning)>|\[\/THINK\]/i;
const STARTS_AS_JSON = /^\s*(?:```\w*\s*)?\{/;
const STRING = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*'/g;

export const endsAsJson = (text: string): boolean => /\}\s*(?:```)?$/.test(text.trimEnd());

/** Strips a model's reasoning, or returns null if that never ends. Some models leave out the opening tag. */
export function afterThoughts(answer: string): string | null {
  let said = answer;
  // Once the rest is JSON, any tag in it is part of the move's text.
  while (!(STARTS_AS_JSON.test(said) && endsAsJson(said))) {
    const end = THOUGHT_END.exec(said);
    if (!end) return THOUGHT_START.test(said) ? null : said;
    said = said.slice(end.index + end[0].length);
  }
  return said;
}

/** Checks that the JSON was not cut off. `jsonrepair` would close it, and half a sentence would become a move. */
function isWhole(json: string): boolean {
  const frame = json.replace(STRING, "");
  const count = (mark: string): number => frame.split(mark).length;
  return !/["'“”‘’`]/.test(frame) && count("{") === count("}") && count("[") === count("]");
}

/** Extracts JSON from an answer. Models add code fences, sentences, raw line breaks and trailing commas. */
export function jsonIn(answer: string): unknown {
  const json = answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1);
  try {
    return JSON.parse(json);
  } catch {
    return repaired(json);
  }
}

function repaired(json: string): unknown {
  try {
    return isWhole(json) ? JSON.parse(jsonrepair(json)) : undefined;
  } catch {
    return undefined;
  }
}
