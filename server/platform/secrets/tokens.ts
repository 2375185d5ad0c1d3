import { randomBytes, randomInt } from "node:crypto";

/** A prefix says what a secret is, to people and to secret scanners. */
export const TOKEN_PREFIXES = {
  participant: "plr_seat_",
  seatPage: "plr_page_",
  standIn: "plr_as_",
  manage: "plr_manage_",
  getPost: "plr_post_",
  guest: "plr_guest_",
  organization: "plr_org_",
  app: "plr_app_",
  appTest: "plr_test_",
  invitation: "plr_invite_",
  seatInvitation: "plr_join_",
  reset: "plr_reset_",
  confirmation: "plr_confirm_",
} as const;

export function newToken(kind: keyof typeof TOKEN_PREFIXES): string {
  return TOKEN_PREFIXES[kind] + randomBytes(32).toString("base64url");
}

const UNMISTAKABLE = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789";

/** A password that a person can read out. */
export function newPassword(length: number): string {
  return Array.from({ length }, () => UNMISTAKABLE.charAt(randomInt(UNMISTAKABLE.length))).join("");
}
