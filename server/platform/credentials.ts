import { parse } from "hono/utils/cookie";

/** What a request presents, before any of it is checked. */
export interface Credentials {
  /** What the caller sent as `X-Parlour-Token` or `Authorization: Bearer`. */
  token: string | undefined;
  /** Another site's page made the request, so its cookies count for nothing. */
  isForeign: boolean;
  cookieHeader: string | undefined;
}

/** For callers whose `Authorization` is taken by a proxy that asks for a password. */
const TOKEN_HEADER = "x-parlour-token";

/** A token may come bare. Any scheme but Bearer is meant for someone else. */
function tokenIn(value: string | null | undefined): string | undefined {
  if (!value || /^(?!bearer\b)\S+\s+\S/i.test(value)) return undefined;
  return value.replace(/^bearer\b/i, "").trim() || undefined;
}

export function credentialsOf(header: (name: string) => string | null | undefined, ownOrigin: string): Credentials {
  const origin = header("origin") ?? ownOrigin;
  // Behind a proxy that we were not told about, the browser's own word is all there is.
  const isForeign = origin !== ownOrigin && header("sec-fetch-site") !== "same-origin";
  return {
    token: tokenIn(header(TOKEN_HEADER)) ?? tokenIn(header("authorization")),
    isForeign,
    cookieHeader: isForeign ? undefined : (header("cookie") ?? undefined),
  };
}

export function cookieOf({ cookieHeader }: Credentials, name: string): string | undefined {
  return cookieHeader && parse(cookieHeader, name)[name];
}
