import { unescape } from "node:querystring";
import { urlIn } from "../server/room/room-address";
import { homeUrl } from "./room-address";

/** What the environment holds for the server at `PARLOUR_URL`. A room's URL can name any server, and no other gets it. */
export function secretsFor(url: string): { basic?: string; accessToken?: string } {
  const home = urlIn(homeUrl());
  if (home?.origin !== new URL(url).origin) return {};
  const login = home.username && unescape(`${home.username}:${home.password}`);
  return {
    basic: login ? `Basic ${Buffer.from(login).toString("base64")}` : undefined,
    accessToken: process.env.PARLOUR_TOKEN?.trim() || undefined,
  };
}

/** A proxy that asks for a password takes `Authorization` for itself. */
export function credentialHeaders(url: string, token: string | undefined): Record<string, string> {
  const { basic } = secretsFor(url);
  if (basic) return { authorization: basic, ...(token && { "x-parlour-token": token }) };
  return token ? { authorization: `Bearer ${token}` } : {};
}
