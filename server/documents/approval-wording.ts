import type { CertificatePayload } from "./document.types";

// How a party of a certificate approved. The pages, the PDF and the command line all say it in these words.

export type CertifiedParty = CertificatePayload["parties"][number];

const CREDENTIALS = new Map([
  ["participant_token", "the seat's token, which is meant for its agent"],
  ["seat_page", "the private link of the seat's page, which is meant for its person"],
  ["name_password", "the password of that name"],
  ["account", "a member's account"],
  ["hosted_voice", "the authority that its person gave to an agent which the server runs"],
  ["app_key", "an app's key, used on this side's behalf"],
]);

/** Completes "approved with". A later release may add kinds, which are shown by their names. */
export function meansOfApproval({ credential, voice }: Pick<CertifiedParty, "credential" | "voice">): string {
  if (credential === "hosted_voice" && voice === "a2a")
    return "the authority that its person gave to an agent of their own, which the server called over A2A";
  return CREDENTIALS.get(credential) ?? `a credential of the kind ${JSON.stringify(credential)}`;
}

/** A warning, where the approval may have come from the agent although the credential is meant for the person. */
export function linkWarning({ credential, linkViaAgent }: CertifiedParty): string | undefined {
  if (!linkViaAgent || credential !== "seat_page") return undefined;
  return "The link to this seat's page came through its agent, which could have taken it for itself.";
}
