import ipaddr from "ipaddr.js";
import type { Config } from "./config";
import { Refusal } from "./refusal";

// Against DNS rebinding, in which another site points a name of its own at this server.

/** Names that only the local network can give out. */
const LOCAL_NAME = /^[^.]+$|\.(?:localhost|local|internal|home\.arpa)$/;

const nameIn = (url: string | undefined): string => URL.parse(url ?? "")?.hostname.replace(/\.$/, "") ?? "";

function isOwnName({ publicUrl, allowedHosts }: Config, name: string): boolean {
  if (name === "localhost" || ipaddr.isValid(name.replace(/^\[|\]$/g, ""))) return true;
  return allowedHosts.includes(name) || (publicUrl !== undefined && name === nameIn(publicUrl));
}

/** Once `ALLOWED_HOSTS` is set, no request may come under any other name. */
export function refusalOfHost(config: Config, host = ""): Refusal | null {
  if (config.allowedHosts.length === 0 || isOwnName(config, nameIn(`http://${host}`))) return null;
  return new Refusal("unknown_host", "This server does not answer under the name in the request's Host header.");
}

/**
 * A page under a rebound name has that name in both headers. That tells it from a proxy that sends a `Host` of its own,
 * so it can be refused with no list. Only a proxy whose public name we were not told looks the same.
 */
export function isRebound(config: Config, host = "", origin?: string): boolean {
  const name = nameIn(`http://${host}`);
  if (!origin || nameIn(origin) !== name || (config.trustProxy && !config.publicUrl)) return false;
  return !isOwnName(config, name) && !LOCAL_NAME.test(name);
}
