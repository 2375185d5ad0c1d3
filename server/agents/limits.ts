/** Characters are counted as code points. Pages import this file too, so it imports nothing. */
export const AGENT_LIMITS = {
  briefCharacters: 20_000,
  secrets: 20,
  secretCharacters: 200,
  messageCharacters: 8000,
  documentCharacters: 30_000,
  options: 8,
  optionCharacters: 300,
  defaultTurns: 40,
  /** The most lines that one speaker may write in a corner. This also bounds how often a voice is resumed. */
  cornerMessages: 500,
} as const;
