import ipaddr from "ipaddr.js";

/** Names that mean something only inside a network, or nothing at all. */
const PRIVATE_SUFFIX = /(?:^|\.)(?:localhost|local|internal|lan|home|test|invalid|onion)$/;
/** The only publicly routed IPv6 block. Some addresses outside it wrap an IPv4 address, which may be private. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.parse(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

/** A URL's host as a resolver or a socket takes it. */
export function bareHostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$|\.$/g, "");
}

/** `allowed` holds `host` and `host:port` entries, as `OUTBOUND_ALLOW_HOSTS` gives them. */
export function isAllowed(allowed: readonly string[], url: URL): boolean {
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  return allowed.includes(url.hostname) || allowed.includes(`${url.hostname}:${port}`);
}

/** Returns why a URL is not allowed, without resolving it. The result completes a sentence such as "The URL …". */
export function objectionTo(allowed: readonly string[], url: URL): string | null {
  if (isAllowed(allowed, url) && /^https?:$/.test(url.protocol)) return null;
  if (url.protocol !== "https:") return "must use HTTPS";
  const host = bareHostOf(url);
  if (ipaddr.isValid(host)) return isPublicAddress(host) ? null : "must not name a private or reserved address";
  return host.includes(".") && !PRIVATE_SUFFIX.test(host) ? null : "must name a public host";
}
