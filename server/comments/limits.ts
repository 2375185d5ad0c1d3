/** Characters are counted as code points. Pages import this file too, so it imports nothing. */
export const COMMENT_LIMITS = {
  textCharacters: 4000,
  /** This holds for a quotation, and for the words that are suggested in its place. */
  quoteCharacters: 8000,
  valuesPerSuggestion: 50,
  /** One call may hold this many comments, and this many actions. */
  perCall: 100,
  /** Each seat has an allowance of its own, so that no party can use up another's. */
  commentsPerSeat: 300,
  repliesPerSeat: 600,
  bytesPerSeat: 1024 * 1024,
  /** Past this many lines about comments, or past the room's quota, a seat has only a tenth of its allowance. */
  linesPerRoom: 10_000,
} as const;
