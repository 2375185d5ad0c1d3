import type { WebhookEndpoint } from "../../platform/database/generated/client";
import type { Outcome } from "../../webhooks/attempts";
import type { Note } from "../../webhooks/note";
import { codeFor } from "./confirm-address";
import { sendLetter, type Mailing } from "./smtp";
import { unsubscribeTokenFor } from "./unsubscribe";

/** The unsubscribe link is appended to the last paragraph, which should introduce it. */
function mail(
  services: Mailing,
  endpoint: WebhookEndpoint,
  eventId: string,
  subject: string,
  paragraphs: string[],
): Promise<Outcome | null> {
  const origin = services.config.publicUrl ?? endpoint.origin;
  const unsubscribeUrl = `${origin}/api/unsubscribe/${unsubscribeTokenFor(services.keyring, endpoint.id)}`;
  const text = `${paragraphs.join("\n\n")}\n${unsubscribeUrl}\n`;
  const messageId = `<${eventId}@${new URL(origin).hostname}>`;
  return sendLetter(services, endpoint, { messageId, subject, text, unsubscribeUrl });
}

/** This mail may reach a stranger, so it contains no text that a user chose. */
export function mailCode(services: Mailing, endpoint: WebhookEndpoint, eventId: string): Promise<Outcome | null> {
  return mail(services, endpoint, eventId, "Your code for Parlour", [
    "Someone asked Parlour to write to this address when they are needed in a room. If that was you, type this code on the page where you asked:",
    codeFor(services.keyring, endpoint.id),
    "It works for a day. If it was not you, give it to nobody, and no news will follow. To refuse mails like this one too:",
  ]);
}

export function mailNote(
  services: Mailing,
  endpoint: WebhookEndpoint,
  eventId: string,
  { title, text, link }: Note,
): Promise<Outcome | null> {
  return mail(services, endpoint, eventId, `Parlour: ${title}`, [
    text,
    `Open your seat:\n${link}`,
    "Whoever has that link can act for you, so do not forward this mail.",
    "To get no more mail about this room:",
  ]);
}
