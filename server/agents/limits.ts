/** Characters are code points. Pages import this file too, so it imports nothing. */
export const AGENT_LIMITS = {
  briefCharacters: 20_000,
  secrets: 20,
  secretCharacters: 200,
  messageCharacters: 8000,
  documentCharacters: 30_000,
  options: 8,
  optionCharacters: 300,
  defaultTurns: 40,
  /** What one person may write to a corner. Only that resumes a voice, so this also bounds its turns. */
  cornerMessages: 500,
} as const;
