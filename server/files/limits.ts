/** The limits on the size of a file and of a room's files are settings, so they are not here. */
export const FILE_LIMITS = {
  nameCharacters: 255,
  perRoom: 1000,
  /** How long an upload is kept that no message or version names. */
  unusedMs: 60 * 60_000,
  /** How long an unfinished upload is kept after its last chunk, in case its server died. */
  unfinishedMs: 5 * 60_000,
} as const;
