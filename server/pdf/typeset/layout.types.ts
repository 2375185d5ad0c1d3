// What the template is given. It is all data: no part of it is ever read as Typst's markup or code.

export type Stress = "strong" | "em" | "s" | "code" | "small" | "mark";

/** A run of text in one style. */
export interface Span {
  /** The line may break between two of these, and nothing is printed there. */
  chunks: string[];
  stress: Stress[];
  link?: string;
}

export interface Paragraph {
  kind: "paragraph";
  spans: Span[];
  isRightToLeft: boolean;
  /** Set for a heading. */
  level?: number;
  /** No blank line parts it from the paragraph above. */
  isJoined?: boolean;
  /** It is shown as it was written, in a typewriter's letters. */
  isSource?: boolean;
  align?: "center" | "right";
}

interface Indented {
  kind: "indented";
  ems: number;
  isQuotation?: boolean;
  isRightToLeft: boolean;
  blocks: Block[];
}

interface List {
  kind: "list";
  isRightToLeft: boolean;
  items: { marker: string; blocks: Block[] }[];
}

export interface Table {
  kind: "table";
  isRightToLeft: boolean;
  /** Each column's share of the width. */
  columns: number[];
  /** The first row is the header. */
  rows: Paragraph[][];
  repeatsHeader: boolean;
}

export type Block = Paragraph | Indented | List | Table | { kind: "rule" };

/** One part of the last page: a heading, and a table of labels and what they stand for. */
export interface Section {
  heading: Paragraph;
  rows: { label: Paragraph; lines: Paragraph[] }[];
}

export interface Layout {
  /** Short enough for the head of each page. */
  title: string;
  language: string;
  fonts: string[];
  isTest: boolean;
  /** The server's own words above the agreed text. */
  lead: Paragraph[];
  /** Whether the text's first block is its title. */
  hasTitle: boolean;
  blocks: Block[];
  footer: string;
  sections: Section[];
  attachments: { name: string; path: string; type: string; description: string }[];
}
