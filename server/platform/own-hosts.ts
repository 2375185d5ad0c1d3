import ipaddr from "ipaddr.js";
import type { Config } from "./config";
import { Refusal } from "./refusal";

// Guards against DNS rebinding, in which another site points one of its own names at this server.

/** Names that only the local network can give out. */
const LOCAL_NAME = /^[^.]+$|\.(?:localhost|local|internal|home\.arpa)$/;

const nameIn = (url: string | undefined): string => URL.parse(url ?? "")?.hostname.replace(/\.$/, "") ?? "";

const isAddress = (name: string): boolean => ipaddr.isValid(name.replace(/^\[|\]$/g, ""));

/** Whether a host is an IP address or a local name, and so is not the public name of any server. */
export const isLocalHost = (name: string): boolean => isAddress(name) || LOCAL_NAME.test(name);

function isOwnName({ publicUrl, allowedHosts }: Config, name: string): boolean {
  if (name === "localhost" || isAddress(name)) return true;
  return allowedHosts.includes(name) || (publicUrl !== undefined && name === nameIn(publicUrl));
}

/** If `ALLOWED_HOSTS` is set, refuses a request whose `Host` is not one of this server's names. */
export function refusalOfHost(config: Config, host = ""): Refusal | null {
  if (config.allowedHosts.length === 0 || isOwnName(config, nameIn(`http://${host}`))) return null;
  return new Refusal("unknown_host", "This server does not answer under the name in the request's Host header.");
}

/**
 * Detects rebinding without a list of hosts. A rebound page sends the same unknown name in `Host` and `Origin`, while a
 * proxy that rewrites `Host` sends two different names. Only an unconfigured proxy that keeps `Host` looks the same.
 */
export function isRebound(config: Config, host = "", origin?: string): boolean {
  const name = nameIn(`http://${host}`);
  if (!origin || nameIn(origin) !== name || (config.trustProxy && !config.publicUrl)) return false;
  return !isOwnName(config, name) && !LOCAL_NAME.test(name);
}
