import { LIMITS } from "../room/limits";

/** Characters are counted as code points. Pages import this file too. */
export const DOCUMENT_LIMITS = {
  characters: LIMITS.documentCharacters,
  versions: 200,
  edits: 100,
  noteCharacters: 500,
  parties: 100,
  /** Once either of these two limits is reached, approvals are refused. Withdrawals are always accepted. */
  withdrawalsPerSeat: 50,
  systemLines: 2000,
  /** This fits a request with the longest text, in any script. */
  bodyBytes: 1024 * 1024,
} as const;
