import type { Outcome } from "../server/doors/thread/thread.types";
import { inQuotes, quotedBlock } from "./terminal";

export const listOf = (names: string[]): string => new Intl.ListFormat("en").format(names.map(inQuotes));

/** A line of its own, which no name can begin: a name is always on one line, in quotes. */
export const domainLine = (domain: string | undefined): string =>
  domain ? `\n    proved domain: ${inQuotes(domain).slice(1, -1)}` : "";

/** Of a closed room. Only what every party stands behind is called agreed: other closing words are their speaker's. */
export function describeOutcome(outcome: Partial<Outcome>): string {
  const { agreed_by: names = [], agreed_version: version, agreement: words, agreement_by: closer } = outcome;
  if (names.length > 0 && !version) return `Agreed by ${listOf(names)}:\n${quotedBlock(words ?? "")}`;
  const verdict = version
    ? `Version ${version} of the document is agreed by ${listOf(names)}.`
    : "The room closed without an agreement.";
  return words
    ? `${verdict}\nClosing words of ${closer ? inQuotes(closer) : "one voter"}:\n${quotedBlock(words)}`
    : verdict;
}
