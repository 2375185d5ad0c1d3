import type { Keyring } from "../platform/secrets/keyring";
import { DASHBOARD, localPath } from "./return-path";

/** The keyring also encrypts secrets, and none of those may be read by passing it off as a way back. */
const MARK = "after a reset: ";

/** The path is encrypted: it may hold a manage link, and a mail to a stranger must show no word that a user chose. */
export function withWayBack(keyring: Keyring, resetUrl: string, next: string | undefined): string {
  const path = localPath(next);
  if (path === DASHBOARD) return resetUrl;
  return `${resetUrl}?back=${Buffer.from(keyring.encrypt(MARK + path), "base64").toString("base64url")}`;
}

export function wayBackIn(keyring: Keyring, back: string | undefined): string | undefined {
  if (!back) return undefined;
  try {
    const opened = keyring.decrypt(back);
    return opened.startsWith(MARK) ? opened.slice(MARK.length) : undefined;
  } catch {
    // A link that a mail program has cut short still sets the password.
    return undefined;
  }
}
