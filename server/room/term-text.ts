import { quoted } from "../platform/names";
import { decimal, invalidField, listKeys, valueFor, type Term, type Values } from "./terms";

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

function bareValue(term: Term, values: Values): string {
  const value = valueFor(term, values);
  return typeof value === "number" ? decimal(value) : value;
}

function withUnit(term: Term, words: string): string {
  return "unit" in term && term.unit ? `${words} ${term.unit}` : words;
}

/** A term's value for people to read, such as "1200 EUR". */
export function showValue(term: Term, values: Values): string {
  return withUnit(term, bareValue(term, values));
}

/** A Markdown list of the terms, with a placeholder for each value. */
function listTemplate(terms: readonly Term[]): string {
  return terms.map((term) => `- ${term.key}: ${withUnit(term, `{{${term.key}}}`)}`).join("\n");
}

/**
 * Puts checked values in place of `{{key}}`, in one pass, so that a value is never read as a placeholder. Terms that
 * the template leaves out are listed after it: whoever approves the words has approved every value.
 */
export function fillText(terms: readonly Term[], template: string, values: Values): string {
  const unmentioned = new Set(terms);
  const fill = (words: string): string =>
    words.replace(PLACEHOLDER, (_, name: string) => {
      const term = terms.find(({ key }) => key === name.trim());
      if (!term) {
        const placeholder = quoted(`{{${name.slice(0, 40)}}}`);
        throw invalidField("text", `has ${placeholder}, which is none of the terms ${listKeys(terms)}`);
      }
      unmentioned.delete(term);
      return bareValue(term, values);
    });
  const filled = fill(template);
  if (unmentioned.size === 0) return filled;
  return `${filled}${filled.endsWith("\n") ? "\n" : "\n\n"}${fill(listTemplate([...unmentioned]))}\n`;
}

/** A document that holds the terms and nothing else, with a placeholder for each value. */
export function plainTemplate(terms: readonly Term[]): string {
  return `The parties agree on these terms.\n\n${listTemplate(terms)}\n`;
}
