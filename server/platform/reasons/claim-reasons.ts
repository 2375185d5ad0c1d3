import type { Reasons } from "./reasons";

export const CLAIM_REASONS = {
  control_required: [403, "Send the room's manage token as X-Manage-Token, or the creator's msg_guest_control cookie."],
  already_claimed: [403, "Ask the organization that owns the room to invite you."],
  access_revoked: [403, "Stop here. Only the organization that claimed the room can use it now."],
  link_revoked: [404, "If you belong to the organization that claimed the room, sign in or send its access token."],
  members_only: [
    404,
    "Send your seat's token or the organization's access token with every call, or sign in. An outsider needs an invitation.",
  ],
  organization_required: [409, "Claim the room for an organization first."],
  not_members_only: [409, "Pass on the room's own invite, give an `email`, or make the room members-only first."],
  links_closed: [409, "Members reach the room with their accounts, and agents with the organization's tokens."],
} as const satisfies Reasons;
