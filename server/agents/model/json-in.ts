import { jsonrepair } from "jsonrepair";

const THOUGHT_START = /<(?:think|thinking|thought|reasoning)>|\[THINK\]/i;
const THOUGHT_END = /<\/(?:think|thinking|thought|reasoning)>|\[\/THINK\]/i;
const STARTS_AS_JSON = /^\s*(?:```\w*\s*)?\{/;
const STRING = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*'/g;

export const endsAsJson = (text: string): boolean => /\}\s*(?:```)?$/.test(text.trimEnd());

/** What follows a model's thoughts, or null if they never end. Some templates leave out the tag that starts them. */
export function afterThoughts(answer: string): string | null {
  let said = answer;
  // A tag within a move is only text.
  while (!(STARTS_AS_JSON.test(said) && endsAsJson(said))) {
    const end = THOUGHT_END.exec(said);
    if (!end) return THOUGHT_START.test(said) ? null : said;
    said = said.slice(end.index + end[0].length);
  }
  return said;
}

/** A repair would also close what was cut off, and make a move of half a sentence. */
function isWhole(json: string): boolean {
  const frame = json.replace(STRING, "");
  const count = (mark: string): number => frame.split(mark).length;
  return !/["'“”‘’`]/.test(frame) && count("{") === count("}") && count("[") === count("]");
}

/** Models wrap their JSON in a code fence or a sentence, and leave raw line breaks or a last comma in it. */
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
