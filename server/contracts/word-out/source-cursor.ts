import { splitAtHidden } from "../../platform/markdown/hidden-characters";
import { withWordSymbols } from "../../platform/markdown/word-symbols";
import { hasLetterOrDigit, splitWords } from "./compare";

/** How a word is set. */
export interface Look {
  bold?: true;
  italic?: true;
  strike?: true;
  code?: true;
  link?: string;
}

/** A word, space or sign that the reader sees, with its place in the Markdown. */
export interface Word {
  text: string;
  look: Look;
  start: number;
  end: number;
}

/** Names the characters that hide or reorder words, as the page does. All that XML cannot hold is among them. */
export const visible = (text: string): string => splitAtHidden(withWordSymbols(text)).join("");

/** Markdown's own marks between two things that are shown never take more characters than this, padding aside. */
const REACH = 200;

/**
 * Finds each word that is shown in the Markdown that it came from. The parser promises to keep every letter and digit
 * in order, so one pass is enough.
 */
export class SourceCursor {
  private at = 0;

  constructor(private readonly source: string) {}

  /** Moves past writing that is not shown, such as a link's address. */
  skip(unshown: string): void {
    for (const word of splitWords(unshown)) this.find(word, {});
  }

  read(shown: string, look: Look): Word[] {
    return splitAtHidden(withWordSymbols(shown)).flatMap((piece, index) =>
      index % 2 === 0 ? splitWords(piece).map((word) => this.find(word, look)) : this.place(piece, look),
    );
  }

  /** A word that the Markdown does not spell, such as the tab after a list's number. */
  place(text: string, look: Look = {}): Word {
    return { text, look, start: this.at, end: this.at };
  }

  private find(text: string, look: Look): Word {
    const start = this.startOf(text);
    if (start < 0) return this.place(text, look);
    this.at = start + text.length;
    return { text, look, start, end: this.at };
  }

  private startOf(text: string): number {
    if (this.source.startsWith(text, this.at)) return this.at;
    if (hasLetterOrDigit(text)) return this.source.indexOf(text, this.at);
    const ahead = this.source.slice(this.at, this.at + REACH);
    const distance = ahead.indexOf(text);
    return distance < 0 || hasLetterOrDigit(ahead.slice(0, distance)) ? -1 : this.at + distance;
  }
}
