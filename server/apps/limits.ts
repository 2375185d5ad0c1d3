// Pages import this file too, so it imports nothing.

export const APP_SCOPES = ["rooms:read", "rooms:write"] as const;
export type AppScope = (typeof APP_SCOPES)[number];

/** Characters are code points. */
export const APP_LIMITS = {
  appsPerOrganization: 20,
  keysPerApp: 20,
  templatesPerApp: 20,
  defaultMonthlyTokens: 5_000_000,
  monthlyTokens: 2_000_000_000,
  nameCharacters: 120,
  refCharacters: 200,
  instructionsCharacters: 20_000,
  goalCharacters: 8000,
  briefCharacters: 20_000,
  secrets: 20,
  secretCharacters: 200,
  metadataKeys: 50,
  metadataKeyCharacters: 64,
  metadataValueCharacters: 500,
  messageCharacters: 8000,
  documentCharacters: 30_000,
  options: 8,
  optionCharacters: 300,
  defaultTurns: 40,
  turns: 200,
  /** What one side may write to its corner. Only that resumes a room, so this also bounds a room's turns. */
  cornerMessages: 500,
  pageRooms: 100,
  pageMessages: 500,
  bodyBytes: 256 * 1024,
} as const;
