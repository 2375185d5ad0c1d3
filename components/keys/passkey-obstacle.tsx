import type { ReactNode } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";
import { isLoopbackHost } from "@/server/room/room-address";

type Obstacle = "loopback_address" | "no_https_name" | "old_browser";

const IP_ADDRESS = /^\[|^[\d.]+$/;

/** Says why this page cannot use a passkey, if it cannot. */
export function usePasskeyObstacle(): Obstacle | null {
  if (!useHydrated()) return null;
  const { hostname } = location;
  if (IP_ADDRESS.test(hostname)) return isLoopbackHost(hostname) ? "loopback_address" : "no_https_name";
  if (!isSecureContext) return "no_https_name";
  return "PublicKeyCredential" in window ? null : "old_browser";
}

export function PasskeyObstacle({ obstacle }: { obstacle: Obstacle }): ReactNode {
  if (obstacle === "old_browser") return "This browser has no passkeys. To use one, open this page in a newer browser.";
  if (obstacle === "no_https_name")
    return "A passkey needs HTTPS and a host name, which this address lacks. The server’s operator can set those up.";
  const atLocalhost = new URL(location.href);
  atLocalhost.hostname = "localhost";
  return (
    <>
      A passkey needs a host name, so it does not work at {location.hostname}. To use one,{" "}
      <a href={atLocalhost.href} className="font-semibold underline">
        open this page at localhost
      </a>
      .
    </>
  );
}
