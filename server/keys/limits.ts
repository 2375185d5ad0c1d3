export const KEY_LIMITS = {
  /** Each change of key makes the other parties sign again. Past this many, a seat can only remove its key. */
  changesPerSeat: 10,
  /** A JWS holds the whole statement, which grows with the parties and the files. */
  signatureCharacters: 200_000,
  headerCharacters: 1024,
} as const;
