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
  /** A bargainer gets more turns than a model, because it needs more and its own rules end the talks. */
  bargainingTurns: 100,
  /** After this many different attempts past a limit, an agent waits for its person. */
  refusedAttempts: 10,
  /** The most lines that one speaker may write in a corner. This also bounds how often a voice is resumed. */
  cornerMessages: 500,
} as const;

/** The turns that hosted voices get by default. They leave space for every offer, and for a reply to each. */
export function defaultTurnsIn({ maxOffers }: { maxOffers: number | null }, bargains: boolean): number {
  return Math.max(bargains ? AGENT_LIMITS.bargainingTurns : AGENT_LIMITS.defaultTurns, 2 * (maxOffers ?? 0) + 10);
}
