import type { WebhookEndpoint } from "../../platform/database/generated/client";
import { sendMail } from "../../platform/mail";
import type { Uses } from "../../room/services";
import type { Outcome } from "../../webhooks/attempts";
import { disableEndpoints } from "../../webhooks/disable-endpoints";
import { targetOf } from "../../webhooks/target";

export type Mailing = Uses<"config" | "db" | "keyring" | "log">;

interface Letter {
  /** The same at every attempt, so that a mailbox can drop a repeat. */
  messageId: string;
  subject: string;
  text: string;
  unsubscribeUrl: string;
}

/** An address that the mail server turns down for good is not tried again. */
export async function sendLetter(
  services: Mailing,
  endpoint: WebhookEndpoint,
  { unsubscribeUrl, ...letter }: Letter,
): Promise<Outcome | null> {
  const { config, db, keyring } = services;
  if (!config.mail) return null;
  const failure = await sendMail(services, {
    ...letter,
    to: targetOf(keyring, endpoint).url,
    headers: {
      "List-Unsubscribe": { prepared: true, value: `<${unsubscribeUrl}>` },
      "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    },
  });
  if (!failure) return { failure_category: null, status_code: null, cause: null };
  if (failure.isRefused) await db.prisma.$transaction((tx) => disableEndpoints(tx, { id: endpoint.id }));
  return { failure_category: "network_error", status_code: failure.responseCode, cause: failure.cause };
}
