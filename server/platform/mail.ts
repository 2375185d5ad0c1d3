import { isIP } from "node:net";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { domainToASCII } from "node:url";
import type { Config } from "./config";
import { failureOf, loggableOf, type MailFailure, type SmtpError } from "./mail-failure";
import type { Uses } from "./platform";
import { Refusal } from "./refusal";
import type { RefusalDetails } from "./refusal-details";

export interface Mail {
  to: string;
  subject: string;
  text: string;
  messageId?: string;
  attachments?: { filename: string; content: Buffer; contentType: string }[];
  headers?: Record<string, string | { prepared: true; value: string }>;
}

const MINUTE = 60_000;
/** The last two are RFC 5321's (§4.5.3.2). A client that hangs up sooner after DATA makes the mail arrive twice. */
const TIMEOUTS = { dnsTimeout: 5000, connectionTimeout: 5000, greetingTimeout: 5 * MINUTE, socketTimeout: 10 * MINUTE };
/** A page gives up on a call after 20 s. */
const CALLER_WAITS_MS = 15_000;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** Without `PUBLIC_URL` the origin is the caller's word, and must not lead a stranger to the caller's own site. */
export function canMail({ mail, publicUrl }: Config, origin: string): boolean {
  return mail !== undefined && (publicUrl !== undefined || LOOPBACK.includes(new URL(origin).hostname));
}

export function requireMail(config: Config, origin: string, details?: RefusalDetails, hint?: string): void {
  if (canMail(config, origin)) return;
  const needed = config.mail ? "PUBLIC_URL" : "SMTP_URL and MAIL_FROM";
  throw new Refusal("mail_unavailable", `This server sends no mail until its operator sets ${needed}.`, details, hint);
}

/** The domain of `MAIL_FROM`. */
export function senderDomainOf({ mail }: Config): string {
  return domainToASCII(/@([^@>]+)>?$/.exec(mail?.from ?? "")?.[1] ?? "");
}

/** Relays want a full host name after EHLO. Left alone, nodemailer says `[127.0.0.1]` on a machine with a short one. */
function greetingName(config: Config): string {
  const names = [URL.parse(config.publicUrl ?? "")?.hostname ?? "", hostname(), senderDomainOf(config)];
  return names.find((name) => name.includes(".") && !isIP(name) && !/\blocalhost\b/.test(name)) ?? hostname();
}

/** Given a URL, nodemailer reads its options from there alone. The operator's own stand. */
function withDefaults(smtpUrl: string, defaults: Record<string, string | number>): string {
  const url = new URL(smtpUrl);
  for (const [name, value] of Object.entries(defaults)) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(value));
  }
  return url.href;
}

/** Mail programs decode whatever looks like an encoded word (RFC 2047). Encoded once more, it is shown as written. */
async function asWritten(subject: string): Promise<string> {
  if (!subject.includes("=?")) return subject;
  const { encodeWord } = await import("nodemailer/lib/mime-funcs");
  return encodeWord(subject, "Q", 52);
}

/** Given the whole text, nodemailer would refuse a name that looks like an address. */
function senderOf(from: string): { name: string; address: string } {
  const [, name = "", address = from] = /^"?(.*?)"?\s*<(.+)>$/.exec(from) ?? [];
  return { name, address };
}

/** Makes one attempt, which may take minutes. Gives null once the mail server has taken the mail. */
export async function sendMail(
  { config, log }: Uses<"config" | "log">,
  { to, subject, headers, ...mail }: Mail,
): Promise<MailFailure | null> {
  if (!config.mail) return { refused: null, responseCode: null, cause: "This server sends no mail." };
  const { createTransport } = await import("nodemailer");
  const transport = createTransport(withDefaults(config.mail.smtpUrl, { ...TIMEOUTS, name: greetingName(config) }));
  try {
    await transport.sendMail({
      ...mail,
      subject: await asWritten(subject),
      from: senderOf(config.mail.from),
      to: { name: "", address: to },
      headers: { ...headers, "Auto-Submitted": "auto-generated" },
    });
    return null;
  } catch (error) {
    log.warn(loggableOf(error as SmtpError, mail.text), "A mail was not sent");
    return failureOf(error as SmtpError);
  } finally {
    transport.close();
  }
}

/** Sends a mail that a page is waiting for. If the mail server is slow, this says so and the attempt goes on. */
export function sendMailForPage(services: Uses<"config" | "log">, mail: Mail): Promise<MailFailure | null> {
  const cause = "The mail server is slow to answer, so the mail may still arrive.";
  const tooSlow = sleep(CALLER_WAITS_MS, { refused: null, responseCode: null, cause }, { ref: false });
  return Promise.race([sendMail(services, mail), tooSlow]);
}
