const MOST_QUOTES = 5;
const LONGEST_QUOTE = 160;

const some = (count: number, one: string, many = `${one}s`): string =>
  count === 1 ? `1 ${one} was` : `${count} ${many} were`;

/** Those that can change what a contract says come first. Each is followed by the words that it concerns, if it has any. */
const WARNINGS = {
  trackedChange: (count) => `${some(count, "tracked change")} accepted`,
  inserted: () => "Tracked changes added these words",
  deleted: () => "Tracked changes removed these words",
  hidden: () => "Hidden text was left out",
  brokenField: () => "Text inside a field that never ends was left out",
  object: (count) => `${some(count, "embedded object")} left out`,
  picture: (count) => `${some(count, "picture, chart or shape", "pictures, charts or shapes")} left out`,
  textBox: (count) => `${some(count, "text box", "text boxes")} made into ordinary paragraphs, so check their place`,
  header: () => "Page headers were left out",
  footer: () => "Page footers were left out",
  watermark: () => "A watermark or decorative text was left out",
  missingNote: (count) => `${some(count, "footnote or endnote", "footnotes or endnotes")} missing from the file`,
  equation: (count) => `${some(count, "equation")} written on one line, so check the result`,
  symbol: () => "Symbols from a picture font could not be read, and stand as \uFFFD",
  numberFormat: () => "Some clause numbers are written in digits or in English here, but not in Word",
  listNumbers: () => "The clipboard does not say how clause numbers such as 1.1 or (a) are written, so check them",
  comment: () => "Comments were left out",
  link: () => "Links that lead to no web or e-mail address became plain text",
  underline: () => "Underlined words are in italics or bold here",
  capitals: () => "Words that Word only draws in capitals stand as they were typed",
} satisfies Record<string, (count: number) => string>;

type Loss = keyof typeof WARNINGS;

function quoted(words: string): string {
  const characters = Array.from(words.slice(0, 2 * LONGEST_QUOTE));
  return `“${characters.slice(0, LONGEST_QUOTE).join("")}${characters.length > LONGEST_QUOTE ? "…" : ""}”`;
}

/** Gathers what could not be carried over, so that nothing is dropped in silence. */
export class Losses {
  private readonly noted = new Map<Loss, string[]>();
  /** The losses that the last words also belonged to. */
  private readonly unbroken = new Set<Loss>();

  note(loss: Loss, words = ""): void {
    const all = this.noted.get(loss) ?? [];
    this.noted.set(loss, all);
    all.push(words);
  }

  /** Call this for every run. Word cuts a phrase into several, which are quoted as one. */
  noteRun(loss: Loss, applies: boolean, words: string): void {
    const all = this.noted.get(loss);
    if (!applies) this.unbroken.delete(loss);
    else if (all && this.unbroken.has(loss)) all.push(`${all.pop()}${words}`);
    else if (words.trim()) {
      this.note(loss, words);
      this.unbroken.add(loss);
    }
  }

  endParagraph(): void {
    this.unbroken.clear();
  }

  has(loss: Loss): boolean {
    return this.noted.has(loss);
  }

  warnings(): string[] {
    return (Object.keys(WARNINGS) as Loss[]).flatMap((loss) => {
      const all = this.noted.get(loss);
      if (!all) return [];
      const distinct = [...new Set(all.map((words) => words.replace(/[\s\p{Cc}]+/gu, " ").trim()))].filter(Boolean);
      const quotes = distinct.slice(0, MOST_QUOTES).map(quoted).join(", ");
      const more = distinct.length > MOST_QUOTES ? ` and ${distinct.length - MOST_QUOTES} more` : "";
      return `${WARNINGS[loss](all.length)}${quotes && `: ${quotes}`}${more}.`;
    });
  }
}
