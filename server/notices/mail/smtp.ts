import type { Config } from "../../platform/config";
import type { WebhookEndpoint } from "../../platform/database/generated/client";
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

const TIMEOUTS = { dnsTimeout: 5000, connectionTimeout: 5000, greetingTimeout: 10_000, socketTimeout: 10_000 };
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** Without `PUBLIC_URL` the origin is the caller's word, and must not lead a stranger to the caller's own site. */
export function canMail({ mail, publicUrl }: Config, origin: string): boolean {
  return mail !== undefined && (publicUrl !== undefined || LOOPBACK.includes(new URL(origin).hostname));
}

/** Given a URL, nodemailer reads its options from there alone. The operator's own stand. */
function withTimeouts(smtpUrl: string): string {
  const url = new URL(smtpUrl);
  for (const [name, ms] of Object.entries(TIMEOUTS)) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(ms));
  }
  return url.href;
}

/** An address that the mail server turns down for good is not tried again. */
export async function sendLetter(
  { config: { mail }, db, keyring, log }: Mailing,
  endpoint: WebhookEndpoint,
  { unsubscribeUrl, ...letter }: Letter,
): Promise<Outcome | null> {
  if (!mail) return null;
  const { createTransport } = await import("nodemailer");
  const transport = createTransport(withTimeouts(mail.smtpUrl));
  try {
    await transport.sendMail({
      ...letter,
      from: mail.from,
      to: { name: "", address: targetOf(keyring, endpoint).url },
      headers: {
        "List-Unsubscribe": { prepared: true, value: `<${unsubscribeUrl}>` },
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
      },
    });
    return { failure_category: null, status_code: null, cause: null };
  } catch (error) {
    // The error's own message may quote the address.
    const { code, command, responseCode } = error as { code?: string; command?: string; responseCode?: number };
    log.warn({ code, command, responseCode }, "A mail was not sent");
    const isRefused = command === "RCPT TO" && (responseCode ?? 0) >= 500;
    if (isRefused) await db.prisma.$transaction((tx) => disableEndpoints(tx, { id: endpoint.id }));
    const cause = isRefused ? "The mail server refused this address." : "The mail server did not take the mail.";
    return { failure_category: "network_error", status_code: responseCode ?? null, cause };
  } finally {
    transport.close();
  }
}
