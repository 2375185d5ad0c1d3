import { AGENT_LIMITS } from "../agents/limits";

export const APP_SCOPES = ["rooms:read", "rooms:write"] as const;
export type AppScope = (typeof APP_SCOPES)[number];

/** Characters are code points. */
export const APP_LIMITS = {
  ...AGENT_LIMITS,
  appsPerOrganization: 20,
  keysPerApp: 20,
  templatesPerApp: 20,
  defaultMonthlyTokens: 5_000_000,
  monthlyTokens: 2_000_000_000,
  nameCharacters: 120,
  refCharacters: 200,
  instructionsCharacters: 20_000,
  goalCharacters: 8000,
  metadataKeys: 50,
  metadataKeyCharacters: 64,
  metadataValueCharacters: 500,
  turns: 200,
  scriptMoves: 200,
  pageRooms: 100,
  pageMessages: 500,
  bodyBytes: 256 * 1024,
} as const;
