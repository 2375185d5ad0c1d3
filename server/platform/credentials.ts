import { parse } from "hono/utils/cookie";

/** What a request presents, before any of it is checked. */
export interface Credentials {
  /** What the caller sent as `X-Parlour-Token` or `Authorization: Bearer`. */
  token: string | undefined;
  /** What a seat's page sent as `X-Parlour-Unlock`, to show that the browser belongs to the seat's person. */
  unlockToken?: string;
  /** True if another site's page made the request. Its cookies are then ignored. */
  isForeign: boolean;
  cookieHeader: string | undefined;
}

/** For callers whose `Authorization` is taken by a proxy that asks for a password. */
const TOKEN_HEADER = "x-parlour-token";

/** Accepts a token with or without "Bearer". Any other scheme is ignored, since it is meant for a proxy. */
function tokenIn(value: string | null | undefined): string | undefined {
  if (!value || /^(?!bearer\b)\S+\s+\S/i.test(value)) return undefined;
  return value.replace(/^bearer\b/i, "").trim() || undefined;
}

export function credentialsOf(header: (name: string) => string | null | undefined, ownOrigin: string): Credentials {
  const origin = header("origin") ?? ownOrigin;
  // Behind an unconfigured proxy our own origin is wrong, so the browser's `Sec-Fetch-Site` is trusted too.
  const isForeign = origin !== ownOrigin && header("sec-fetch-site") !== "same-origin";
  return {
    token: tokenIn(header(TOKEN_HEADER)) ?? tokenIn(header("authorization")),
    unlockToken: header("x-parlour-unlock") ?? undefined,
    isForeign,
    cookieHeader: isForeign ? undefined : (header("cookie") ?? undefined),
  };
}

export function cookieOf({ cookieHeader }: Credentials, name: string): string | undefined {
  return cookieHeader && parse(cookieHeader, name)[name];
}
