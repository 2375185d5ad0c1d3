import { isIP } from "node:net";
import type { Config } from "../platform/config";
import type { WebhookEndpoint } from "../platform/database/generated/client";
import { senderDomainOf } from "../platform/mail";
import type { Uses } from "../room/services";
import type { Outcome } from "../webhooks/attempts";
import type { Note } from "../webhooks/note";
import { send } from "../webhooks/send";
import { DAY_MS } from "./limits";
import { subscriptionOf } from "./push-subscriptions";

const THE_KEY = { id: 1 };
const PRIVATE_NAME =
  /^[^.]*$|\.(?:localhost|localdomain|local|internal|lan|home|corp|arpa|test|example|invalid|onion)$/;
/** This domain is reserved and belongs to nobody, so a server with no public name can use it. */
const NO_CONTACT = "example.com";

/** Returns the server's push keys, and creates them on first use. If instances race, the first one's are kept. */
export async function pushKeys({
  db: { prisma },
  keyring,
}: Uses<"db" | "keyring">): Promise<{ publicKey: string; privateKey: string }> {
  if ((await prisma.pushKey.count()) === 0) {
    const { publicKey, privateKey } = (await import("web-push")).generateVAPIDKeys();
    const data = { ...THE_KEY, publicKey, encryptedPrivate: keyring.encrypt(privateKey) };
    await prisma.pushKey.createMany({ data, skipDuplicates: true });
  }
  const { publicKey, encryptedPrivate } = await prisma.pushKey.findUniqueOrThrow({ where: THE_KEY });
  return { publicKey, privateKey: keyring.decrypt(encryptedPrivate) };
}

/** The contact address for push services. Apple answers 403 unless it is an HTTPS or mail address at a public name. */
export function contactOf(config: Config, seenOrigin: string): string {
  const { protocol, hostname, origin } = new URL(config.publicUrl ?? seenOrigin);
  const domain = [hostname, senderDomainOf(config)].find((name) => !isIP(name) && !PRIVATE_NAME.test(name));
  return protocol === "https:" && domain === hostname ? origin : `mailto:postmaster@${domain ?? NO_CONTACT}`;
}

/** Sends a note by Web Push, encrypted so that only the subscribed browser can read it. */
export async function pushNote(
  services: Uses<"config" | "db" | "keyring" | "outbound">,
  endpoint: WebhookEndpoint,
  note: Note,
): Promise<Outcome> {
  const { config, keyring } = services;
  const { generateRequestDetails } = await import("web-push");
  const request = generateRequestDetails(subscriptionOf(keyring, endpoint), JSON.stringify(note), {
    vapidDetails: { subject: contactOf(config, endpoint.origin), ...(await pushKeys(services)) },
    TTL: DAY_MS / 1000,
    urgency: "high",
  });
  return send(services, endpoint, { body: new Uint8Array(request.body), headers: request.headers });
}
