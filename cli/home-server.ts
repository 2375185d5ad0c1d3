import { unescape } from "node:querystring";
import { urlIn } from "../server/room/room-address";
import { homeUrl } from "./room-address";

/** Returns the environment's secrets only for the server at `PARLOUR_URL`, as a room's URL can name any server. */
export function secretsFor(url: string): { basic?: string; accessToken?: string } {
  const home = urlIn(homeUrl());
  if (home?.origin !== new URL(url).origin) return {};
  const login = home.username && unescape(`${home.username}:${home.password}`);
  return {
    basic: login ? `Basic ${Buffer.from(login).toString("base64")}` : undefined,
    accessToken: process.env.PARLOUR_TOKEN?.trim() || undefined,
  };
}

/** If a proxy needs `Authorization` for its password, the token goes in its own header. */
export function credentialHeaders(url: string, token: string | undefined): Record<string, string> {
  const { basic } = secretsFor(url);
  if (basic) return { authorization: basic, ...(token && { "x-parlour-token": token }) };
  return token ? { authorization: `Bearer ${token}` } : {};
}
