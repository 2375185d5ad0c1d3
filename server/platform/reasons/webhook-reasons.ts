import type { Reasons } from "./reasons";

export const WEBHOOK_REASONS = {
  destination_refused: [
    400,
    "Use a public HTTPS address, or ask the operator to add the host to OUTBOUND_ALLOW_HOSTS.",
  ],
  webhooks_locked: [403, "Ask the room's owner, who manages webhooks under the manage link."],
  webhook_not_found: [404, "Read the webhooks again. In a room, only the owner sees those that the owner made."],
  delivery_not_found: [404, "List the room's webhooks for their deliveries, which are kept for 7 days."],
  too_many_webhooks: [409, "Delete a webhook first. If the list has fewer than five, the others are the owner's."],
  delivery_not_failed: [409, "To send a retrying or cancelled delivery now, POST to its /retry instead."],
  nothing_to_retry: [409, "Only a retrying or cancelled delivery is retried. A failed one takes /redeliver."],
  channel_not_found: [404, "Load the seat's page again to see how you are told."],
  too_many_channels: [409, "Remove one of them first."],
  mail_unavailable: [409, "Choose another way to be told, or ask whoever runs this server."],
  too_many_mails: [429, "Use a code that has arrived already, or choose another way to be told."],
  wrong_code: [400, "Type the code from the newest mail, or ask for a new one."],
} as const satisfies Reasons;
