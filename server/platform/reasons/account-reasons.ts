import type { Reasons } from "./reasons";

export const ACCOUNT_REASONS = {
  account_required: [401, "Sign in, or send an organization's access token as `Authorization: Bearer TOKEN`."],
  invalid_access_token: [401, "Make a new token in the dashboard. A token ends with its holder's membership."],
  wrong_credentials: [401, "Check the address and the password, or reset the password from the sign-in page."],
  sign_in_required: [403, "Do this in the dashboard, signed in."],
  account_suspended: [403, "Ask the server's operator."],
  operator_required: [403, "The server's operator names who may, with `parlour admin grant-admin`."],
  backup_failed: [503, "Check that BACKUP_DIR can be written to and has space, then try again."],
  address_unconfirmed: [403, "Confirm it under Account, or leave the address out and pass the link on yourself."],
  invalid_account_link: [404, "Ask for a new link."],
  mail_not_sent: [503, "Try again later. If it goes on, tell the server's operator."],
  password_login_off: [403, "Sign in through one of the providers at /sign-in."],
  invitation_required: [403, "Ask an admin of your organization for an invitation link."],
  account_not_found: [404, "Check the address. An account that signs in through a provider has no password."],
  email_taken: [409, "Sign in instead. A forgotten password can be reset from there."],
  identity_taken: [409, "Sign in through that provider, and unlink it there first."],
  last_way_in: [409, "Link another provider first."],
  too_many_sign_ups: [429, "Try again in a minute."],
} as const satisfies Reasons;
