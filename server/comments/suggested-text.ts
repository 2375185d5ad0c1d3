import { fillingOf } from "../documents/shared-words";
import type { StoredVersion } from "../documents/versions";
import { trialValuesOf, valuesOf } from "../documents/wording";
import { quoted } from "../platform/names";
import { isRefusal, Refusal } from "../platform/refusal";
import { termsOf, type RoomState } from "../room/room-state";
import { fillText } from "../room/terms/term-text";
import type { Place } from "./comment.types";
import { commonEnds, replacePassage } from "./fit-replacement";
import { COMMENT_LIMITS } from "./limits";
import { isWholeWords, occurrencesOf, overlap } from "./places/occurrences";

// Comments quote the text that people read. In a room with terms, a version is written from its template, so a
// suggestion is translated into a change of that template, with each value turned back into its placeholder.

/** A passage of a version's template or, in a room with no terms, of its text, and the words for it. */
export interface Change extends Place {
  words: string;
}

/** Where a value stands in the text. */
interface Figure extends Place {
  placeholder: string;
  value: string;
}

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

const wholeOccurrencesOf = (text: string, value: string): Place[] =>
  occurrencesOf(text, value).filter((place) => isWholeWords(text, place));

/** Finds where a value of `passage` stands in its replacement. Returns nothing if it is gone, or that is unclear. */
function keptAt(passage: string, replacement: string, { start, end, value }: Figure): Place | undefined {
  const [head, tail] = commonEnds(passage, replacement);
  const [before, after] = [wholeOccurrencesOf(passage, value), wholeOccurrencesOf(replacement, value)];
  const shift = end <= head ? 0 : start >= passage.length - tail ? replacement.length - passage.length : undefined;
  // A value may touch its unit, as in "30h". Filling the template refuses one that runs into other digits.
  if (shift !== undefined && !isWholeWords(passage, { start, end })) return { start: start + shift, end: end + shift };
  const unmoved = shift !== undefined && after.find((place) => place.start === start + shift);
  if (unmoved) return unmoved;
  return before.length === after.length ? after[before.findIndex((place) => place.start === start)] : undefined;
}

export class SuggestedText {
  private readonly figures: Figure[] = [];
  private readonly values = new Map<string, string>();
  /** Where the list of the terms that the template leaves out begins. */
  private readonly listStart: number;

  constructor(
    private readonly room: RoomState,
    private readonly stored: StoredVersion,
  ) {
    const { text, template } = stored;
    const values = valuesOf(room, stored);
    const filling = template !== null && values ? fillingOf(termsOf(room), template, values, text) : null;
    // Before the first offer, the text shows the placeholders themselves.
    if (template === null || !values) this.listStart = (template ?? text).length;
    else this.listStart = filling ? text.length - filling.ending.length : 0;
    const shown = new Map(filling?.shown);
    let shift = 0;
    for (const { 0: placeholder, 1: name = "", index } of template?.matchAll(PLACEHOLDER) ?? []) {
      const value = shown.get(name.trim()) ?? placeholder;
      this.figures.push({ start: index + shift, end: index + shift + value.length, placeholder, value });
      this.values.set(placeholder, value);
      shift += value.length - placeholder.length;
    }
  }

  /** An agent that reads the template may quote that. */
  filled(words: string): string {
    return words.replace(PLACEHOLDER, (written) => this.values.get(written) ?? written);
  }

  /** Refuses a suggestion that would change or drop a value. `field` is the one to name then. */
  changeFor(place: Place, replacement: string, field: string): Change {
    const { text, template } = this.stored;
    if (template === null) return { ...place, words: replacement };
    if (place.end > this.listStart)
      throw new Refusal("term_in_suggestion", `\`${field}\` changes the list of the room's terms.`, { field });
    const touched = this.figures.filter((figure) => overlap(figure, place));
    if (touched.length > COMMENT_LIMITS.valuesPerSuggestion) {
      const message = `\`${field}\` replaces a passage with over ${COMMENT_LIMITS.valuesPerSuggestion} values of terms.`;
      throw new Refusal("term_in_suggestion", message, { field }, "Make a suggestion for each part of it.");
    }
    const start = Math.min(place.start, touched[0]?.start ?? Infinity);
    const end = Math.max(place.end, touched.at(-1)?.end ?? 0);
    const whole = text.slice(start, place.start) + replacement + text.slice(place.end, end);
    const kept = touched.flatMap((figure) => {
      const inPassage = { ...figure, start: figure.start - start, end: figure.end - start };
      const found = keptAt(text.slice(start, end), whole, inPassage);
      if (found) return { ...found, words: figure.placeholder };
      if (whole.includes(figure.placeholder)) return [];
      const message = `\`${field}\` changes ${quoted(figure.value)}, which is the value of ${quoted(figure.placeholder)}.`;
      throw new Refusal("term_in_suggestion", message, { field });
    });
    const words = lastFirst(kept).reduce(
      (all, each) => all.slice(0, each.start) + each.words + all.slice(each.end),
      whole,
    );
    const change = { start: this.inTemplate(start), end: this.inTemplate(end), words };
    this.refuseIfUnfillable(template, change, field);
    return change;
  }

  /** Returns the template or text with changes that do not overlap. */
  with(changes: Change[]): string {
    const { text, template } = this.stored;
    return lastFirst(changes).reduce((all, change) => replacePassage(all, change, change.words), template ?? text);
  }

  private inTemplate(offset: number): number {
    const earlier = this.figures.filter(({ end }) => end <= offset);
    return earlier.reduce((sum, { placeholder, value }) => sum + placeholder.length - value.length, offset);
  }

  private refuseIfUnfillable(template: string, { start, end, words }: Change, field: string): void {
    // Only the nearest placeholder on each side can run into the new words.
    const [from, to] = [template.slice(0, start).lastIndexOf("{{"), template.indexOf("}}", end)];
    const passage =
      template.slice(Math.max(from, 0), start) + words + template.slice(end, to === -1 ? undefined : to + 2);
    const terms = termsOf(this.room);
    try {
      fillText(terms, passage, valuesOf(this.room, this.stored) ?? trialValuesOf(terms));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      throw new Refusal("term_in_suggestion", error.message.replace("`text`", `\`${field}\``), { field });
    }
  }
}

const lastFirst = (changes: Change[]): Change[] => changes.toSorted((one, other) => other.start - one.start);
