import { ECDH } from "node:crypto";
import type { WebhookEndpoint } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Uses } from "../room/services";
import type { Context } from "../room/trpc";
import type { Outcome } from "../webhooks/attempts";
import type { Note } from "../webhooks/note";
import { send } from "../webhooks/send";
import { targetOf } from "../webhooks/target";
import { addChannel, changeChannels } from "./channels";
import { DAY_MS } from "./limits";
import type { PushInput } from "./notice.inputs";
import type { Channels } from "./notice.types";

const THE_KEY = { id: 1 };
const GONE = [404, 410];

/** The first use makes them. Of instances that try at once, the first one's are kept. */
export async function pushKeys({
  db: { prisma },
  keyring,
}: Uses<"db" | "keyring">): Promise<{ publicKey: string; privateKey: string }> {
  if ((await prisma.pushKey.count()) === 0) {
    const { publicKey, privateKey } = (await import("web-push")).generateVAPIDKeys();
    const data = { ...THE_KEY, publicKey, sealedPrivate: keyring.seal(privateKey) };
    await prisma.pushKey.createMany({ data, skipDuplicates: true });
  }
  const { publicKey, sealedPrivate } = await prisma.pushKey.findUniqueOrThrow({ where: THE_KEY });
  return { publicKey, privateKey: keyring.unseal(sealedPrivate) };
}

function refuseUnusableKey(p256dh: string): void {
  try {
    ECDH.convertKey(p256dh, "prime256v1", "base64url");
  } catch {
    throw new Refusal("invalid_request", "`keys.p256dh` must be a P-256 public key.", { field: "keys.p256dh" });
  }
}

export function addPush(context: Context, { endpoint: url, keys, ...ref }: PushInput): Promise<Channels> {
  return changeChannels(context, ref, async (change) => {
    refuseUnusableKey(keys.p256dh);
    context.services.outbound.refuseIfBarred(new URL(url), "endpoint");
    await addChannel(context, change, "push", { url, secret: JSON.stringify(keys) });
  });
}

/** Whom a push service may turn to. It must be an HTTPS or a mail address. */
function contactAt(origin: string): string {
  const { protocol, hostname } = new URL(origin);
  return protocol === "https:" ? origin : `mailto:postmaster@${hostname}`;
}

/** Only the subscribed browser can decrypt it. */
export async function pushNote(
  services: Uses<"config" | "db" | "keyring" | "outbound">,
  endpoint: WebhookEndpoint,
  note: Note,
): Promise<Outcome> {
  const { config, db, keyring, outbound } = services;
  const target = targetOf(keyring, endpoint);
  const { generateRequestDetails } = await import("web-push");
  const request = generateRequestDetails(
    { endpoint: target.url, keys: JSON.parse(target.secret) as PushInput["keys"] },
    JSON.stringify(note),
    {
      vapidDetails: { subject: contactAt(config.publicUrl ?? endpoint.origin), ...(await pushKeys(services)) },
      TTL: DAY_MS / 1000,
      urgency: "high",
    },
  );
  const outcome = await send(outbound, target, { body: new Uint8Array(request.body), headers: request.headers });
  if (GONE.includes(outcome.status_code ?? 0))
    await db.prisma.webhookEndpoint.deleteMany({ where: { id: endpoint.id } });
  return outcome;
}
