import type { Lists } from "./lists";
import type { Losses } from "../blocks/losses";
import type { Notes } from "./notes";
import type { Styles } from "./styles";

/** The spans that a comment covers: those with ids from `from` up to, but not including, `to`. */
export interface Anchor {
  from: number;
  to?: number;
}

/** What the body, the notes and the text boxes of one file share while they are read. */
export interface Reading {
  styles: Styles;
  lists: Lists;
  losses: Losses;
  notes: Notes;
  /** By the comment's id. */
  anchors: Map<string, Anchor>;
  tally: { spans: number; characters: number };
}
