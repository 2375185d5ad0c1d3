/** Characters are code points. Pages import this file too, so it imports nothing. */
export const DOCUMENT_LIMITS = {
  characters: 200_000,
  versions: 200,
  edits: 100,
  noteCharacters: 500,
  parties: 100,
  /** Past either, a seat's approval is refused. A withdrawal never is. */
  withdrawalsPerSeat: 50,
  systemLines: 2000,
  /** A request that holds the longest text, in any script. */
  bodyBytes: 1024 * 1024,
} as const;
