import type { Keyring } from "../platform/secrets/keyring";
import { DASHBOARD, localPath } from "./return-path";

/** This prefix keeps anyone from decrypting a stored secret by passing it off as a return path. */
const PREFIX = "after a reset: ";

/** Adds the page to return to. It is encrypted, because it may hold a manage link or text that a user chose. */
export function withReturnPath(keyring: Keyring, resetUrl: string, next: string | undefined): string {
  const path = localPath(next);
  if (path === DASHBOARD) return resetUrl;
  return `${resetUrl}?back=${Buffer.from(keyring.encrypt(PREFIX + path), "base64").toString("base64url")}`;
}

export function returnPathIn(keyring: Keyring, back: string | undefined): string | undefined {
  if (!back) return undefined;
  try {
    const opened = keyring.decrypt(back);
    return opened.startsWith(PREFIX) ? opened.slice(PREFIX.length) : undefined;
  } catch {
    // A link that a mail program has cut short still sets the password.
    return undefined;
  }
}
