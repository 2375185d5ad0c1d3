export interface WordRemark {
  author: string;
  /** As Word wrote it, such as `2026-03-01T09:30:00Z`. Word often marks local time with `Z`. */
  date?: string;
  /** Plain words, with a line for each paragraph. */
  text: string;
}

export interface WordComment extends WordRemark {
  /** Word's own number for the comment, which changes when Word saves the file. */
  id: string;
  /** `markdown.slice(start, start + quote.length)`. A comment on no words, or on deleted ones, quotes the nearest. */
  quote: string;
  start: number;
  isDone: boolean;
  replies: WordRemark[];
}

export interface WordDocument {
  /** Empty if the file has no words. */
  markdown: string;
  /** A sentence for each kind of thing that was left out or changed. Comments are not among them. */
  warnings: string[];
  /** The kinds of words that the file holds and its pages do not show, such as "hidden text". */
  unshown: string[];
  /** In the order of the text. */
  comments: WordComment[];
  /** The file's custom properties, by name. */
  properties: Record<string, string>;
}
