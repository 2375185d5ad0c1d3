import { randomBytes } from "node:crypto";
import type { WebhookEndpoint } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Keyring } from "../platform/secrets/keyring";
import type { IssuedWebhook } from "./webhook.types";

/** All that is secret about an endpoint. */
export interface Target {
  /** For mail, the address. */
  url: string;
  /** 32 bytes, as base64url. For Web Push, the browser's keys as JSON. */
  secret: string;
  headers: Record<string, string>;
  /** Replaced secrets, newest first. Each keeps signing until its `until`, in epoch milliseconds. */
  earlier?: { secret: string; until: number }[];
}

export function overlappingIn({ earlier = [] }: Target): NonNullable<Target["earlier"]> {
  return earlier.filter(({ until }) => until > Date.now());
}

export function encryptTarget(keyring: Keyring, target: Target): string {
  return keyring.encrypt(JSON.stringify(target));
}

export function targetOf(keyring: Keyring, { encryptedTarget }: WebhookEndpoint): Target {
  return JSON.parse(keyring.decrypt(encryptedTarget)) as Target;
}

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function bothSpellingsOf(secret: string): Omit<IssuedWebhook, "webhook"> {
  return { secret, standard_secret: `whsec_${Buffer.from(secret, "base64url").toString("base64")}` };
}

const HIDDEN = "redacted";

export function redacted(href: string, format: WebhookEndpoint["format"] = "json"): string {
  const url = new URL(href);
  // At a chat service the path is the secret.
  if (format !== "json") url.pathname = HIDDEN;
  url.username &&= HIDDEN;
  url.password &&= HIDDEN;
  // A parameter with no value may be the secret itself.
  url.search = url.search.slice(1).replace(/([^&=]*=)[^&]*|[^&]+/g, `$1${HIDDEN}`);
  return url.href;
}

function refuseHidden(): never {
  const message = `\`url\` has "${HIDDEN}" in place of a hidden part. Write that part out.`;
  const hint = "A hidden part is kept only at the same origin, and under the same name.";
  throw new Refusal("invalid_request", message, { field: "url" }, hint);
}

/** Restores the hidden parts of a URL that was edited in its redacted form. They never move to another origin. */
export function unredacted(href: string, stored: string, format: WebhookEndpoint["format"]): string {
  const [url, old] = [new URL(href), new URL(stored)];
  const kept = (part: string | undefined): string => (part && url.origin === old.origin ? part : refuseHidden());
  if (url.username === HIDDEN) url.username = kept(old.username);
  if (url.password === HIDDEN) url.password = kept(old.password);
  if (format !== "json" && url.pathname.startsWith(`/${HIDDEN}`)) {
    url.pathname = kept(old.pathname) + url.pathname.slice(HIDDEN.length + 1);
  }
  const nameOf = (parameter: string): string => /^[^=]*=/.exec(parameter)?.[0] ?? "";
  const unused = old.search.slice(1).split("&");
  url.search = url.search.slice(1).replace(/[^&]+/g, (parameter) => {
    if (parameter !== nameOf(parameter) + HIDDEN) return parameter;
    const index = unused.findIndex((each) => each && nameOf(each) === nameOf(parameter));
    return kept(index === -1 ? undefined : unused.splice(index, 1)[0]);
  });
  return url.href;
}
