import type { WebhookEndpoint } from "../../platform/database/generated/client";
import { sendMail } from "../../platform/mail";
import type { Uses } from "../../room/services";
import type { Outcome } from "../../webhooks/attempts";
import { targetOf } from "../../webhooks/target";

export type Mailing = Uses<"config" | "keyring" | "log">;

interface Letter {
  /** The same at every attempt, so that a mailbox can drop a repeat. */
  messageId: string;
  subject: string;
  text: string;
  unsubscribeUrl: string;
}

const ENDS = { mailbox: "endpoint", message: "delivery" } as const;

/** A rejected mailbox stops the channel. A rejected message is not retried, but later ones are still sent. */
export async function sendLetter(
  services: Mailing,
  endpoint: WebhookEndpoint,
  { unsubscribeUrl, ...letter }: Letter,
): Promise<Outcome | null> {
  const { config, keyring } = services;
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
  const { refused, responseCode, cause } = failure;
  return {
    failure_category: "network_error",
    status_code: responseCode,
    cause,
    ends: refused ? ENDS[refused] : undefined,
  };
}
