import type { Place } from "../comment.types";
import { lineAt, matchLines, type TextLine } from "./match-lines";
import { isWholeWords, occurrencesOf, TypedText } from "./occurrences";

/** This many characters on each side of a quotation are compared, to tell its occurrences apart. */
const NEIGHBOURS = 40;
/** A quotation this long is taken for the same one, wherever it has moved. */
const DISTINCTIVE = 40;
/** A changed line is taken for the old one if it keeps this share of the words, or stands where that one stood. */
const ALIKE = 0.5;
const CANDIDATES = 8;
/** The work on one pair of texts is bounded, in characters looked at, because a party chooses the texts. */
const WORK = 40_000_000;

interface Found extends Place {
  line: TextLine;
}

const highest = <Item>(items: Item[], score: (item: Item) => number): Item[] =>
  items
    .map((item) => ({ item, score: score(item) }))
    .sort((one, other) => other.score - one.score)
    .map(({ item }) => item);

/** Finds where the passages of one version stand in another. */
export class Follower {
  private readonly olds: TextLine[];
  private readonly nows: TextLine[];
  /** For each old line, the new line that stands as far below the last unchanged one. */
  private readonly slots: number[] = [];
  private readonly words = new Map<TextLine, Set<string>>();
  private workLeft = WORK;

  constructor(
    private readonly from: string,
    private readonly to: string,
  ) {
    [this.olds, this.nows] = matchLines(from, to);
    for (const { partner } of this.olds) this.slots.push(partner?.index ?? (this.slots.at(-1) ?? -1) + 1);
  }

  /** Returns null if the words are gone. The same words in another clause are not taken for them. */
  follow(place: Place): Place | null {
    const line = lineAt(this.olds, place.start);
    if (!line) return null;
    // A quotation that begins with its clause's number is followed by its words, and gets the new number.
    if (place.start < line.wordsStart && line.wordsStart < place.end) {
      const found = this.followWords({ ...place, start: line.wordsStart, line });
      if (!found) return null;
      const lead = this.from.slice(place.start, line.wordsStart);
      if (this.to.endsWith(lead, found.start)) return { start: found.start - lead.length, end: found.end };
      const isFirst = found.start === found.line.wordsStart;
      const start = isFirst
        ? Math.min(found.line.start + Math.max(0, place.start - line.start), found.start)
        : found.start;
      return { start, end: found.end };
    }
    const found = this.followWords({ ...place, line });
    return found && { start: found.start, end: found.end };
  }

  private followWords(old: Found): Found | null {
    const quote = this.from.slice(old.start, old.end);
    const { partner } = old.line;
    const start = partner ? old.start + partner.end - old.line.end : -1;
    if (partner && start >= 0 && this.to.startsWith(quote, start))
      return { start, end: start + quote.length, line: partner };
    if (this.workLeft < 0) return null;
    if (partner) return this.inLine(old, partner);

    const candidates = this.inChangedLines(this.to, this.nows, quote, (found) => this.sameNeighbours(old, found));
    const rivals = this.inChangedLines(this.from, this.olds, quote, (found) =>
      candidates[0] ? this.sameNeighbours(found, candidates[0]) : 0,
    );
    const heir = this.heirOf(old.line, candidates, rivals);
    const inHeir = heir && this.inLine(old, heir);
    if (inHeir) return inHeir;
    // The words may have moved to another line, as when a paragraph is split. They then bring their neighbours along.
    const moved = candidates.find((found) => found.line !== heir && this.isClosest(old, found, rivals));
    if (!moved) return null;
    const [before, after] = this.neighboursOf(old, moved);
    const isLeftBehind = (words: string): boolean =>
      heir !== undefined && this.to.slice(heir.start, heir.end).includes(words);
    const broughtAlong = [before, after].filter((words) => words.length >= NEIGHBOURS / 4 && !isLeftBehind(words));
    const isWholeLine = moved.start <= moved.line.wordsStart && moved.end >= moved.line.end - 1;
    return quote.length >= DISTINCTIVE || isWholeLine || broughtAlong.length > 0 ? moved : null;
  }

  /** Returns the changed line that `line` has become, if any. */
  private heirOf(line: TextLine, candidates: Found[], rivals: Found[]): TextLine | undefined {
    const slot = this.slots[line.index] ?? 0;
    const nearby = this.nows.slice(Math.max(0, slot - 2), slot + 3).filter(({ partner }) => !partner);
    const score = (old: TextLine, now: TextLine): number =>
      this.likeness(old, now) + (this.slots[old.index] === now.index ? ALIKE / 2 : 0);
    const lines = new Set([...nearby, ...candidates.map((found) => found.line)]);
    const [heir] = highest([...lines], (now) => score(line, now));
    if (!heir || (heir.index !== slot && this.likeness(line, heir) < ALIKE)) return undefined;
    return rivals.some((rival) => score(rival.line, heir) > score(line, heir)) ? undefined : heir;
  }

  /** Looks for the words in the line that theirs has become, also with other quotes, spacing or emphasis. */
  private inLine(old: Found, line: TextLine): Found | null {
    const quote = this.from.slice(old.start, old.end);
    const isWhole = isWholeWords(this.from, old);
    const search = (text: string, within: TextLine, isLoose: boolean): Found[] => {
      const passage = text.slice(within.start, within.end + 2 * quote.length);
      this.workLeft -= passage.length * (isLoose ? 100 : 1);
      return (isLoose ? new TypedText(passage).occurrencesOf(quote) : occurrencesOf(passage, quote))
        .map(({ start, end }) => ({ start: within.start + start, end: within.start + end, line: within }))
        .filter((found) => found.start < within.end && (!isWhole || isWholeWords(text, found)));
    };
    for (const isLoose of [false, true]) {
      const found = highest(search(this.to, line, isLoose), (each) => this.sameNeighbours(old, each));
      const rivals = found.length > 0 ? search(this.from, old.line, false) : [];
      const closest = found.slice(0, CANDIDATES).find((each) => this.isClosest(old, each, rivals));
      if (closest) return closest;
    }
    return null;
  }

  private inChangedLines(text: string, lines: TextLine[], quote: string, score: (found: Found) => number): Found[] {
    this.workLeft -= text.length / 20;
    const found = occurrencesOf(text, quote).flatMap((place) => {
      const line = lineAt(lines, place.start);
      this.workLeft -= NEIGHBOURS;
      return line && !line.partner && isWholeWords(text, place) ? { ...place, line } : [];
    });
    return highest(found, score).slice(0, CANDIDATES);
  }

  /** Whether no other old occurrence has a better claim to a new one. */
  private isClosest(old: Found, found: Found, rivals: Found[]): boolean {
    const own = this.sameNeighbours(old, found);
    return rivals.every((rival) => this.sameNeighbours(rival, found) <= own);
  }

  /** Returns the characters just before and just after an old passage that a new one has too. */
  private neighboursOf(old: Place, now: Place): [before: string, after: string] {
    const { from, to } = this;
    let [before, after] = [0, 0];
    const isSame = (at: number, other: number): boolean => from[at] !== undefined && from[at] === to[other];
    while (before < NEIGHBOURS && isSame(old.start - before - 1, now.start - before - 1)) before++;
    while (after < NEIGHBOURS && isSame(old.end + after, now.end + after)) after++;
    this.workLeft -= NEIGHBOURS + before + after;
    return [from.slice(old.start - before, old.start), from.slice(old.end, old.end + after)];
  }

  /** Of two equally good occurrences, the one in the old line's position scores higher. */
  private sameNeighbours(old: Found, now: Found): number {
    const distance = Math.abs((this.slots[old.line.index] ?? 0) - now.line.index);
    return this.neighboursOf(old, now).join("").length + 1 / (2 + distance);
  }

  /** The share of their words that two lines have in common, from 0 to 1. */
  private likeness(old: TextLine, now: TextLine): number {
    const [before, after] = [this.wordsOf(this.from, old), this.wordsOf(this.to, now)];
    this.workLeft -= 10 * before.size;
    return (2 * [...before].filter((word) => after.has(word)).length) / (before.size + after.size || 1);
  }

  private wordsOf(text: string, line: TextLine): Set<string> {
    const words =
      this.words.get(line) ??
      new Set(
        text.slice(line.wordsStart, line.end).match(/[\p{sc=Han}\p{sc=Thai}]|[^\s\p{P}\p{sc=Han}\p{sc=Thai}]+/gu),
      );
    this.words.set(line, words);
    return words;
  }
}
