import { serialize } from "hono/utils/cookie";
import { cookieOf } from "../platform/credentials";
import { TOKEN_PREFIXES } from "../platform/secrets/tokens";
import type { Context } from "./trpc";

const GUEST_COOKIE = "msg_guest_control";
const KEPT_SECONDS = 365 * 86_400;
const GUEST_TOKEN = new RegExp(`^${TOKEN_PREFIXES.guest}[\\w-]{43}$`);

/** One cookie covers all the rooms that a guest has made. It can only list those rooms and claim them. */
export function guestTokenOf(context: Context): string | undefined {
  const token = cookieOf(context, GUEST_COOKIE);
  return token && GUEST_TOKEN.test(token) ? token : undefined;
}

export function guestHashOf(context: Context): string | undefined {
  const token = guestTokenOf(context);
  return token && context.services.keyring.hash(token);
}

export function setGuestCookie({ setCookie, origin, isForeign }: Context, token: string): void {
  // A form on another site must not replace the cookie that the browser has.
  if (isForeign) return;
  const secure = origin.startsWith("https:");
  setCookie?.(
    serialize(GUEST_COOKIE, token, { httpOnly: true, sameSite: "Lax", secure, path: "/", maxAge: KEPT_SECONDS }),
  );
}
