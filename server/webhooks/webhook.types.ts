import { z } from "zod";
import { WEBHOOK_FORMATS } from "./formats";

const timestamp = z.iso.datetime();
const failureCategory = z.enum(["http_status", "redirect", "timeout", "network_error", "retry_window_expired"]);
export type FailureCategory = z.infer<typeof failureCategory>;

export const attempt = z.strictObject({
  attempt_number: z.int(),
  attempted_at: timestamp,
  completed_at: timestamp.nullable(),
  status: z.enum(["sending", "delivered", "failed"]),
  failure_category: failureCategory.nullable(),
  status_code: z.int().nullable(),
  cause: z.string().nullable().describe("Why it failed, in words."),
});
export type Attempt = z.infer<typeof attempt>;

const eventDelivery = z.strictObject({
  event_id: z.uuid(),
  type: z.string(),
  status: z.enum(["pending", "sending", "retrying", "delivered", "failed", "cancelled"]),
  failure_category: failureCategory.nullable(),
  created_at: timestamp,
  attempted_at: timestamp.nullable(),
  completed_at: timestamp.nullable(),
  cancelled_at: timestamp.nullable(),
  next_attempt_at: timestamp.nullable(),
  retry_expires_at: timestamp,
  attempt_count: z.int(),
  attempts: z.array(attempt),
});
const messageDelivery = eventDelivery.extend({ message_id: z.uuid(), message_sequence: z.int() });
const delivery = z.union([messageDelivery, eventDelivery]);
export type DeliveryView = z.infer<typeof delivery>;

export const webhook = z.strictObject({
  id: z.uuid(),
  url: z.string().describe("Without its credentials and query values and, for a chat service, its path."),
  format: z.enum(WEBHOOK_FORMATS),
  status: z.enum(["active", "disabled"]),
  made_by: z.enum(["owner", "guest"]),
  header_names: z.array(z.string()),
  prompt: z.string().nullable(),
  events: z.array(z.string()),
  exclude_authors: z.array(z.string()),
  mentions: z.array(z.string()),
  wake: z.literal("addressed").optional(),
  previous_secret_expires_at: timestamp.optional().describe("Until when the secret before this one signs too."),
  created_at: timestamp,
  failure_started_at: timestamp.nullable(),
  last_success_at: timestamp.nullable(),
  last_failure_at: timestamp.nullable(),
  recovered_at: timestamp.nullable(),
  disabled_at: timestamp.nullable(),
  deliveries: z.array(messageDelivery).describe("Of messages, newest first."),
  event_deliveries: z.array(eventDelivery).describe("Of all other events, newest first."),
});
export type WebhookView = z.infer<typeof webhook>;

export const issuedWebhook = z.strictObject({
  webhook,
  secret: z.string().describe("The key of `x-msg-signature`, as base64url. It is shown once."),
  standard_secret: z.string().describe("The same key, as Standard Webhooks libraries take it."),
});
export type IssuedWebhook = z.infer<typeof issuedWebhook>;

const webhookList = z.strictObject({
  webhooks: z.array(webhook),
  locked: z.boolean().describe("Whether only the owner manages webhooks."),
});
export type WebhookList = z.infer<typeof webhookList>;

export const queued = z.strictObject({ result: z.enum(["queued", "already_queued"]), delivery });
export type Queued = z.infer<typeof queued>;

const version = { protocol_version: z.literal(1) };
export const webhookListReply = webhookList.extend(version);
export const webhookReply = z.strictObject({ ...version, webhook });
export const issuedWebhookReply = issuedWebhook.extend(version);
export const removedWebhookReply = z.strictObject({ ...version, removed: z.literal(true) });
export const queuedReply = queued.extend(version);
