import type { Outcome } from "../server/doors/thread/thread.types";
import { REQUIREMENTS } from "../server/room/requirements";
import { escapeControls, inQuotes, quotedBlock } from "./terminal";

export const listOf = (names: string[]): string => new Intl.ListFormat("en").format(names.map(inQuotes));

/** Puts the domain on its own line. No name can fake that, because names are always quoted on one line. */
export const domainLine = (domain: string | undefined): string =>
  domain ? `\n    proved domain: ${inQuotes(domain).slice(1, -1)}` : "";

const RULES = new Map<string, string>(Object.entries(REQUIREMENTS));

/** A line for each of a room's requirements. One that a later server has added is shown by its name alone. */
export function requirementLines(lead: string, required: readonly string[] = []): string[] {
  return required.map((name) => `${lead} ${inQuotes(name)}. ${RULES.get(name) ?? ""}`.trimEnd());
}

export const offersLeftLine = (left: number | undefined): string | false =>
  left !== undefined && escapeControls(`Offers left for all parties together: ${left}.`);

/** Says how a room closed. Only the document is agreed, so closing words are shown as their voter's own. */
export function describeOutcome(outcome: Partial<Outcome>): string {
  const { agreed_by: names = [], agreed_version: version, agreement: words, agreement_by: closer } = outcome;
  const verdict = version
    ? `Version ${version} of the document is agreed by ${listOf(names)}.`
    : "The room closed without an agreement.";
  return words
    ? `${verdict}\nClosing words of ${closer ? inQuotes(closer) : "one voter"}:\n${quotedBlock(words)}`
    : verdict;
}
