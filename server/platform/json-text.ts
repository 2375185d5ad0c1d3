import { Refusal } from "./refusal";

// Pages import this file too.

const MAX_DEPTH = 16;
/** `\uXXXX` spends six bytes on one character, and many JSON writers escape all that is not ASCII. */
export const LONGEST_ESCAPE = 6;

/** Checks nesting and returns the size, without parsing. An escape counts as one byte. */
export function checkedSize(json: string, bytes = json.length): number {
  let size = bytes;
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === "\\") size -= json[++at] === "u" ? LONGEST_ESCAPE - 1 : 1;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === "}" || character === "]") depth--;
    else if ((character === "{" || character === "[") && ++depth > MAX_DEPTH) {
      throw new Refusal("too_deep", `The body must be nested at most ${MAX_DEPTH} levels deep.`);
    }
  }
  return size;
}

/** Parses JSON that was sent inside a string, with the same limit on nesting. Returns undefined if it is not JSON. */
export function jsonInText(text: string): unknown {
  checkedSize(text);
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
