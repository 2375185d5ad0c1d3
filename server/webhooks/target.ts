import { randomBytes } from "node:crypto";
import type { WebhookEndpoint } from "../platform/database/generated/client";
import type { Keyring } from "../platform/secrets/keyring";
import type { IssuedWebhook } from "./webhook.types";

/** All that is secret about an endpoint. */
export interface Target {
  /** For mail, the address. */
  url: string;
  /** 32 bytes, as base64url. For Web Push, the browser's keys as JSON. */
  secret: string;
  headers: Record<string, string>;
}

export function sealTarget(keyring: Keyring, target: Target): string {
  return keyring.seal(JSON.stringify(target));
}

export function targetOf(keyring: Keyring, { sealedTarget }: WebhookEndpoint): Target {
  return JSON.parse(keyring.unseal(sealedTarget)) as Target;
}

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function bothSpellingsOf(secret: string): Omit<IssuedWebhook, "webhook"> {
  return { secret, standard_secret: `whsec_${Buffer.from(secret, "base64url").toString("base64")}` };
}

export function redacted(href: string, format: WebhookEndpoint["format"] = "json"): string {
  const url = new URL(href);
  // At a chat service the path is the secret.
  if (format !== "json") url.pathname = "redacted";
  url.username &&= "redacted";
  url.password &&= "redacted";
  // A parameter with no value may be the secret itself.
  url.search = url.search.slice(1).replace(/([^&=]*=)[^&]*|[^&]+/g, "$1redacted");
  return url.href;
}
