import type { NodeCompiler } from "@myriaddreamin/typst-ts-node-compiler";
import { z } from "zod";
import { codePointOf } from "../../platform/markdown/hidden-characters";

// A character that no font has would print as an empty box. These are found beforehand, and printed as code points.

/** A character with the marks that belong to it, unless it is plain ASCII. A font has all of that or none. */
const CLUSTER = /\p{RI}{2}|(?:[^\0-\x7F]|.(?=\p{M}))(?:[\p{M}\p{Emoji_Modifier}\u{E0020}-\u{E007F}]|\u200D\p{So})*/gu;
/** A taller tower of marks would be printed over the neighbouring lines. */
const LONGEST_CLUSTER = 10;

/** Whatever no font has is drawn as boxes, which measure exactly as many of a character that is never assigned. */
const PROBE = String.raw`
#let probe = json(bytes(sys.inputs.probe))
#set text(font: probe.fonts, top-edge: "bounds", bottom-edge: "bounds")
#context [#metadata(probe.clusters.filter(cluster => {
  let size = measure(cluster)
  range(1, cluster.codepoints().len() + 1).any(count => size == measure("\u{10FFFD}" * count))
})) <missing>]
`;

export interface MissingGlyphs {
  /** Cuts a text at each character that no font has. Odd places hold its code points, in its stead. */
  splitAtMissing: (text: string) => string[];
  /** The code points of each character that `splitAtMissing` has replaced. */
  named: Set<string>;
}

/** Typst's complaint quotes a character as it is, or as `\u{…}`. */
function isQuotedIn(complaint: string, character: string): boolean {
  const code = character.codePointAt(0) ?? 0;
  return code > 0x7f && (complaint.includes(character) || complaint.includes(`u{${code.toString(16)}}`));
}

/**
 * `texts` must hold every character that will be printed. A few characters lack a glyph only beside certain others.
 * Typst then refuses to write the PDF, and the next attempt passes its `complaint`.
 */
export function findMissingGlyphs(
  compiler: NodeCompiler,
  fonts: string[],
  texts: string,
  complaint: string,
): MissingGlyphs {
  const whole = [...new Set(texts.match(CLUSTER))].filter((each) => Array.from(each).length <= LONGEST_CLUSTER);
  // Emphasis or a hidden character can cut a cluster, so its characters are also tried one by one.
  const clusters = [...new Set([...whole, ...whole.flatMap((each) => Array.from(each))])];
  const source = { mainFileContent: PROBE, inputs: { probe: JSON.stringify({ fonts, clusters }) } };
  const found: unknown = compiler.query(source, { selector: "<missing>", field: "value" });
  const refused = clusters.filter((each) => Array.from(each).length === 1 && isQuotedIn(complaint, each));
  const missing = new Set([...z.array(z.array(z.string())).parse(found).flat(), ...refused]);
  const named = new Set<string>();

  function splitAtMissing(text: string): string[] {
    const pieces: string[] = [];
    let from = 0;
    for (const { 0: cluster, index } of text.matchAll(CLUSTER)) {
      const characters = Array.from(cluster);
      if (characters.length <= LONGEST_CLUSTER && ![cluster, ...characters].some((each) => missing.has(each))) continue;
      const name = characters.map((character) => codePointOf(character.codePointAt(0) ?? 0)).join(" ");
      named.add(name);
      pieces.push(text.slice(from, index), `⟦${name}⟧`);
      from = index + cluster.length;
    }
    return [...pieces, text.slice(from)];
  }
  return { splitAtMissing, named };
}
