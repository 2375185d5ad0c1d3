import type { WebhookEndpoint } from "../../platform/database/generated/client";
import { sendMail, type Mail } from "../../platform/mail";
import type { Keyring } from "../../platform/secrets/keyring";
import type { Uses } from "../../room/services";
import type { Outcome } from "../../webhooks/attempts";
import type { Note } from "../../webhooks/note";
import { targetOf } from "../../webhooks/target";
import { codeFor } from "./codes";
import { unsubscribeTokenFor } from "./unsubscribe";

type Mailing = Uses<"config" | "keyring" | "log">;

/** A rejected mailbox stops the channel. A rejected message is not retried, but later ones are still sent. */
const ENDS = { mailbox: "endpoint", message: "delivery" } as const;

interface Letter {
  subject: string;
  /** The unsubscribe link is appended to the last paragraph, which should introduce it. */
  paragraphs: string[];
}

/** A mail with a link that refuses further ones. `id` is that of a channel, a code or an invitation. */
export function refusableMail(
  keyring: Keyring,
  { id, origin, to, eventId = id }: { id: string; origin: string; to: string; eventId?: string },
  { subject, paragraphs }: Letter,
): Mail {
  const unsubscribeUrl = `${origin}/api/unsubscribe/${unsubscribeTokenFor(keyring, id)}`;
  return {
    // The id is the same at every attempt, so that a mailbox can drop a repeat.
    messageId: `<${eventId}@${new URL(origin).hostname}>`,
    to,
    subject,
    text: `${paragraphs.join("\n\n")}\n${unsubscribeUrl}\n`,
    headers: {
      "List-Unsubscribe": { prepared: true, value: `<${unsubscribeUrl}>` },
      "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    },
  };
}

async function mail(
  services: Mailing,
  endpoint: WebhookEndpoint,
  eventId: string,
  letter: Letter,
): Promise<Outcome | null> {
  const { config, keyring } = services;
  if (!config.mail) return null;
  const origin = config.publicUrl ?? endpoint.origin;
  const to = targetOf(keyring, endpoint).url;
  const failure = await sendMail(services, refusableMail(keyring, { id: endpoint.id, origin, to, eventId }, letter));
  if (!failure) return { failure_category: null, status_code: null, cause: null };
  const { refused, responseCode, cause } = failure;
  const ends = refused ? ENDS[refused] : undefined;
  return { failure_category: "network_error", status_code: responseCode, cause, ends };
}

/** This mail may reach a stranger, so it contains no text that a user chose. */
export function codeLetter(keyring: Keyring, id: string, reason: string): Letter {
  return {
    subject: "Your code for Parlour",
    paragraphs: [
      `Someone asked Parlour ${reason}. If that was you, type this code on the page where you asked:`,
      codeFor(keyring, id),
      "It works for a day. If it was not you, give it to nobody, and no news will follow. To refuse mails like this one too:",
    ],
  };
}

export function mailCode(services: Mailing, endpoint: WebhookEndpoint, eventId: string): Promise<Outcome | null> {
  const reason = "to write to this address when they are needed in a room";
  return mail(services, endpoint, eventId, codeLetter(services.keyring, endpoint.id, reason));
}

export function mailNote(
  services: Mailing,
  endpoint: WebhookEndpoint,
  eventId: string,
  { title, text, link }: Note,
): Promise<Outcome | null> {
  const paragraphs = [
    text,
    `Open your seat:\n${link}`,
    "Whoever has that link can act for you, so do not forward this mail.",
    "To get no more mail about this room:",
  ];
  return mail(services, endpoint, eventId, { subject: `Parlour: ${title}`, paragraphs });
}
