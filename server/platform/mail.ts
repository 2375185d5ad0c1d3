import type { Config } from "./config";
import type { Uses } from "./platform";
import { Refusal } from "./refusal";

export interface Mail {
  to: string;
  subject: string;
  text: string;
  messageId?: string;
  headers?: Record<string, string | { prepared: true; value: string }>;
}

export interface MailFailure {
  /** The mail server turned the address down for good. */
  isRefused: boolean;
  responseCode: number | null;
  cause: string;
}

const TIMEOUTS = { dnsTimeout: 5000, connectionTimeout: 5000, greetingTimeout: 10_000, socketTimeout: 10_000 };
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** Without `PUBLIC_URL` the origin is the caller's word, and must not lead a stranger to the caller's own site. */
export function canMail({ mail, publicUrl }: Config, origin: string): boolean {
  return mail !== undefined && (publicUrl !== undefined || LOOPBACK.includes(new URL(origin).hostname));
}

export function requireMail(config: Config, origin: string): void {
  if (canMail(config, origin)) return;
  const needed = config.mail ? "PUBLIC_URL" : "SMTP_URL and MAIL_FROM";
  throw new Refusal("mail_unavailable", `This server sends no mail until its operator sets ${needed}.`);
}

/** Given a URL, nodemailer reads its options from there alone. The operator's own stand. */
function withTimeouts(smtpUrl: string): string {
  const url = new URL(smtpUrl);
  for (const [name, ms] of Object.entries(TIMEOUTS)) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(ms));
  }
  return url.href;
}

/** Makes one attempt. Gives null once the mail server has taken the mail. */
export async function sendMail(
  { config, log }: Uses<"config" | "log">,
  { to, headers, ...mail }: Mail,
): Promise<MailFailure | null> {
  if (!config.mail) return { isRefused: false, responseCode: null, cause: "This server sends no mail." };
  const { createTransport } = await import("nodemailer");
  const transport = createTransport(withTimeouts(config.mail.smtpUrl));
  try {
    await transport.sendMail({
      ...mail,
      from: config.mail.from,
      to: { name: "", address: to },
      headers: { ...headers, "Auto-Submitted": "auto-generated" },
    });
    return null;
  } catch (error) {
    // The error's own message may quote the address.
    const { code, command, responseCode } = error as { code?: string; command?: string; responseCode?: number };
    log.warn({ code, command, responseCode }, "A mail was not sent");
    const isRefused = command === "RCPT TO" && (responseCode ?? 0) >= 500;
    const cause = isRefused ? "The mail server refused this address." : "The mail server did not take the mail.";
    return { isRefused, responseCode: responseCode ?? null, cause };
  } finally {
    transport.close();
  }
}
