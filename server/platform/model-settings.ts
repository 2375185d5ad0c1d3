// Pages import this file too, so it imports nothing.

export const PROVIDERS = ["openai-compatible", "anthropic"] as const;
export const ANTHROPIC_URL = "https://api.anthropic.com/v1";
export const CONTEXT_TOKENS = { least: 4096, usual: 32_768, most: 2_000_000 } as const;
export const ANSWER_TOKENS = { least: 1024, usual: 32_768, most: 200_000 } as const;

/** A language model for hosted agents: the server's, or an app's own. */
export interface ModelSettings {
  provider: (typeof PROVIDERS)[number];
  baseUrl: string;
  name: string;
  apiKey: string | undefined;
  contextTokens: number;
  /** The most that one answer may take, thinking included. */
  answerTokens: number;
}

/** Finds the base URL, since people often paste the full endpoint or only the host. */
export function baseUrlOf(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + (pathname.replace(/(?:\/chat\/completions|\/messages)?\/*$/, "") || "/v1");
}

/** A password or a query in the address would be shown to whoever may see the settings. */
export function isPlainUrl(address: string): boolean {
  const { username, password, search } = new URL(address);
  return !username && !password && !search;
}
