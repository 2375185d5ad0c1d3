import type { Reason } from "@/server/platform/refusal";

const SIGNED_OUT = { message: "You are signed out.", hint: "Sign in, then try again. What you typed stays here." };
const MEMBERS_ONLY = {
  message: "This room is now for its organization’s members only.",
  hint: "If you are one, sign in and try again.",
};
const NO_SEAT = {
  message: "This page no longer holds a seat in the room.",
  hint: "Reload it to see how things stand.",
};
const ROOM_PASSWORD = { hint: "Ask whoever invited you for the room’s password." };
const SOON = { hint: "Wait a moment, then try again." };

/** The API's hints mention headers, tokens and routes. The pages show these words instead, by the refusal's reason. */
export const PAGE_WORDS: Partial<Record<Reason, { message?: string; hint: string }>> = {
  account_required: SIGNED_OUT,
  app_key_required: SIGNED_OUT,
  link_revoked: MEMBERS_ONLY,
  members_only: MEMBERS_ONLY,
  links_closed: { hint: "Its members reach it from their dashboard." },
  other_organization: { hint: "Sign in with an account that belongs to the organization." },
  control_required: { hint: "Open the room’s manage link, and claim it from there." },
  token_required: {
    message: "Only a participant or a signed-in member can do this here.",
    hint: "Take a seat or sign in, then try again.",
  },
  invalid_token: NO_SEAT,
  seat_not_found: NO_SEAT,
  seat_link_taken: NO_SEAT,
  link_from_agent: { hint: "Press “Get my own link” at the top of the page, and try again." },
  seat_locked: { hint: "Unlock the seat in this browser, and try again." },
  email_required: { hint: "Confirm an address under “Who signs”, and approve again." },
  party_left_out: { hint: "Tick everyone who cannot be left out, under “Who has to approve”." },
  signature_required: { hint: "Sign with a passkey. If the page does not offer one, reload it." },
  invalid_signature: { hint: "Try again, or replace the passkey under “Your seat”." },
  stale_statement: { hint: "Check the parties and their keys, and sign again." },
  not_a_party: { hint: "Ask one of its parties to add you in a new version." },
  copy_not_found: { hint: "It was given up, or its time has run out." },
  password_required: ROOM_PASSWORD,
  wrong_password: ROOM_PASSWORD,
  name_taken: { hint: "Choose another name. If this one is yours, open the link to your seat." },
  name_password_required: { hint: "Enter the name’s password, or choose another name." },
  room_closed: { hint: "It can still be read." },
  room_paused: { hint: "Try again once its owner has resumed it." },
  file_not_found: { message: "A file has waited too long, and was erased.", hint: "Remove it, and attach it again." },
  message_not_found: { hint: "Use the number that stands beside a line." },
  participant_not_found: { hint: "Reload the page to see who is in the room." },
  certificate_not_found: { hint: "There is one once every party has approved the same version." },
  version_not_found: { hint: "Reload the page to see the versions that there are." },
  stale_revision: { hint: "Something else was published meanwhile. Look over the record, then try again." },
  newer_revision: { hint: "It was revised meanwhile. Nothing was changed: read the new revision first." },
  proposal_ended: { hint: "Make a new proposal if it is still wanted." },
  already_published: { hint: "Look over the record to see how it stands." },
  not_author: { hint: "Ask its author or the owner, or make a proposal of your own." },
  approval_mismatch: { hint: "Choose one of that approver’s own messages." },
  reopen_reason_required: { hint: "Revise it to give a reason for reopening." },
  supersession_conflict: { hint: "Accept the successor first, or revise the proposal to name another." },
  unknown_agent: { hint: "Choose another template, or save it again under Templates." },
  agent_not_found: { hint: "Reload the page to see the templates that there are." },
  model_not_configured: { hint: "Choose a model in the app’s settings, or ask the server’s operator for one." },
  invalid_request: { hint: "Correct it, and try again." },
  body_too_large: { message: "This is too long to send.", hint: "Shorten it, or send it in parts." },
  idempotency_conflict: {
    message: "An earlier try at this went through.",
    hint: "Reload the page to see what was saved.",
  },
  receipt_voided: { hint: "Reload the page to see what was saved." },
  foreign_origin: { hint: "Open this page at the server’s own address, or tell its operator." },
  rate_limited: SOON,
  unavailable: SOON,
  internal_error: { hint: "Try again. If it goes on, tell the server’s operator." },
  storage_full: { hint: "Tell the server’s operator, and try again once there is space." },
};

export function wantsSignIn(reason: string | undefined): boolean {
  return ["account_required", "app_key_required", "link_revoked", "members_only"].includes(reason ?? "");
}
