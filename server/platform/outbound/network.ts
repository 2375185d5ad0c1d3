import type { LookupAddress } from "node:dns";
import { lookup, Resolver } from "node:dns/promises";
import { isIP, type Socket } from "node:net";
import type { buildConnector } from "undici";

export type Target = buildConnector.Options;

/** All that the outbound client does on the network, so that its guard can be tested without one. */
export interface Network {
  resolve(host: string): Promise<LookupAddress[]>;
  /** Each TXT record, in its pieces. */
  resolveText(name: string): Promise<string[][]>;
  /** Connects to one of `addresses`, and checks the certificate against the target's name. */
  dial(target: Target, addresses: LookupAddress[]): Promise<Socket>;
}

async function addressesFrom(resolver: Resolver, host: string): Promise<LookupAddress[]> {
  const [four, six] = [resolver.resolve4(host), resolver.resolve6(host).catch(() => [])];
  const addresses = await four.catch(async (error: unknown) => {
    if ((await six).length === 0) throw error;
    return [];
  });
  return [...addresses, ...(await six)].map((address) => ({ address, family: isIP(address) }));
}

/** With no `dnsServers`, the system's resolver is used. */
export function realNetwork(dnsServers: readonly string[]): Network {
  const resolver = new Resolver({ timeout: 2000, tries: 2 });
  if (dnsServers.length > 0) resolver.setServers(dnsServers);
  const asksSystem = (host: string): boolean => dnsServers.length === 0 || host === "localhost" || isIP(host) > 0;
  return {
    resolve: (host) => (asksSystem(host) ? lookup(host, { all: true }) : addressesFrom(resolver, host)),
    resolveText: (name) => resolver.resolveTxt(name),
    async dial(target, addresses) {
      const { buildConnector } = await import("undici");
      const connect = buildConnector({
        autoSelectFamily: true,
        lookup: (_host, _options, give) => give(null, addresses),
      });
      return new Promise((resolve, reject) =>
        connect(target, (error, socket) => (error ? reject(error) : resolve(socket))),
      );
    },
  };
}
