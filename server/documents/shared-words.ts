import type { DocumentVersion } from "../platform/database/generated/client";
import { fillText } from "../room/terms/term-text";
import type { Term, Values } from "../room/terms/terms";

// A version that changes only the values, files or parties does not store its text again. It points to the version that
// has the text or template, and stores only what was filled into the template.

/** The exact text that replaced each placeholder, and the text that was added after the template. */
type Filling = { shown: [name: string, value: string][]; ending: string };

export interface Wording {
  text: string;
  template?: string;
  values?: Values;
}

interface StoredWords {
  text?: string;
  template?: string;
  wordsFrom?: number;
  filling?: Filling;
}

type Words = Pick<DocumentVersion, "text" | "template">;

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

/**
 * Rebuilds a stored version's text. Stored hashes depend on this function and its pattern, so neither may change. It is
 * separate from `fillText` so that a later release can improve how that one writes values.
 */
function refill(template: string, { shown, ending }: Filling): string {
  const values = new Map(shown);
  return template.replace(PLACEHOLDER, (whole, name: string) => values.get(name.trim()) ?? whole) + ending;
}

/** Works out what was filled into the template. Returns null if `refill` could not rebuild the text exactly. */
export function fillingOf(terms: readonly Term[], template: string, values: Values, text: string): Filling | null {
  const names = new Set(Array.from(template.matchAll(PLACEHOLDER), ([, name = ""]) => name.trim()));
  // A value is one line, and `fillText` lists the other terms below it.
  const valueOf = (name: string): string => fillText(terms, `{{${name}}}`, values).replace(/\n[^]*/, "");
  const shown = Array.from(names, (name): [string, string] => [name, valueOf(name)]);
  const start = refill(template, { shown, ending: "" });
  return text.startsWith(start) ? { shown, ending: text.slice(start.length) } : null;
}

/** Returns the text columns to store for the version after `current`. */
export function wordsToStore(
  terms: readonly Term[],
  current: (Words & Pick<DocumentVersion, "version" | "wordsFrom">) | null,
  { text, template, values = {} }: Wording,
): StoredWords {
  if (!current || (template ?? text) !== (current.template ?? current.text)) return { text, template };
  const wordsFrom = current.wordsFrom ?? current.version;
  if (template === undefined) return { wordsFrom };
  const filling = fillingOf(terms, template, values, text);
  return filling ? { wordsFrom, filling } : { text, template };
}

export function bytesOf({ text = "", template = "", filling }: StoredWords): number {
  return Buffer.byteLength(text + template + (filling ? JSON.stringify(filling) : ""));
}

/** Add this to a query's `include` to fetch what `wordsOf` needs from the source version. */
export const WITH_SOURCE = { source: { select: { text: true, template: true } } } as const;

/** A version's text and template, wherever they are stored. */
export function wordsOf(
  version: Words & Pick<DocumentVersion, "filling"> & { source: Words | null },
): Words & { text: string } {
  const { text, template } = version.source ?? version;
  const whole = version.text ?? (template === null ? text : refill(template, version.filling as Filling));
  if (whole === null) throw new Error("The version that stores this one's words is gone.");
  return { text: whole, template };
}
