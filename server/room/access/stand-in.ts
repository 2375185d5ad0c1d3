import { Refusal } from "../../platform/refusal";
import type { Keyring } from "../../platform/secrets/keyring";
import { TOKEN_PREFIXES } from "../../platform/secrets/tokens";

// In the dashboard, an admin stands in for a side of an app's room. The token for that only says which side and whose
// app it is. It opens nothing without the admin's own sign-in, so nothing that they were shown outlasts their role.

export interface StandIn {
  organizationId: string;
  seatId: string;
}

export function standInTokenFor(keyring: Keyring, { organizationId, seatId }: StandIn): string {
  const names = `${organizationId}.${seatId}`;
  return `${TOKEN_PREFIXES.standIn}${names}.${keyring.hash(`stand-in ${names}`)}`;
}

export function standInOf(keyring: Keyring, token: string | undefined): StandIn | undefined {
  if (!token?.startsWith(TOKEN_PREFIXES.standIn)) return undefined;
  const [organizationId = "", seatId = ""] = token.slice(TOKEN_PREFIXES.standIn.length).split(".");
  const standIn = { organizationId, seatId };
  // Comparing hashes keeps the comparison's timing from revealing the right token.
  return keyring.hash(token) === keyring.hash(standInTokenFor(keyring, standIn)) ? standIn : undefined;
}

export function notForStandIns(): Refusal {
  const hint = "Ask for the side's link or token with the app's key.";
  return new Refusal("seat_page_required", "The dashboard is never given a side's link or token.", {}, hint);
}
