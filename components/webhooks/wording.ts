import type { Tone } from "@/components/ui/tone";
import type { EventType } from "@/server/webhooks/event-types";
import type { ChatFormat, WebhookFormat } from "@/server/webhooks/formats";
import type { Attempt, DeliveryView, WebhookView } from "@/server/webhooks/webhook.types";

interface Standing {
  label: string;
  tone: Tone;
}

export const CHAT_NAMES: Record<ChatFormat, string> = { slack: "Slack", discord: "Discord", ntfy: "ntfy" };
export const FORMAT_NAMES: Record<WebhookFormat, string> = { json: "Signed JSON, for a program", ...CHAT_NAMES };

export const CHAT_ADDRESSES: Record<ChatFormat, { placeholder: string; hint: string }> = {
  slack: {
    placeholder: "https://hooks.slack.com/services/…",
    hint: "In Slack, add an incoming webhook to a channel, and copy its URL.",
  },
  discord: {
    placeholder: "https://discord.com/api/webhooks/…",
    hint: "In the channel’s settings, open Integrations, make a webhook, and copy its URL.",
  },
  ntfy: {
    placeholder: "https://ntfy.sh/…",
    hint: "Subscribe to a topic in the ntfy app, and give its address. Choose a name that nobody would guess.",
  },
};

export const EVENT_WORDING: Record<EventType, string> = {
  "message.created": "Someone posts a message.",
  "participant.joined": "Someone joins, or posts under a new name.",
  "room.closed": "The room closes.",
  "document.written": "Someone writes a version of the document.",
  "document.commented": "Someone comments or suggests other words, replies, or closes a comment.",
  "document.approved": "Someone approves a version, or withdraws an approval.",
  "document.agreed": "All parties have approved a version.",
  "coordination.published": "You publish to the record.",
  "room.expiring": "The room is about to expire.",
};

export const DELIVERY_WORDING: Record<DeliveryView["status"], Standing> = {
  pending: { label: "Queued", tone: "neutral" },
  sending: { label: "Sending", tone: "neutral" },
  retrying: { label: "Retrying", tone: "caution" },
  delivered: { label: "Delivered", tone: "good" },
  failed: { label: "Failed", tone: "danger" },
  cancelled: { label: "Cancelled", tone: "neutral" },
};

export function healthOf({ status, last_failure_at: failed, last_success_at: succeeded }: WebhookView): Standing {
  if (status === "disabled") return { label: "Disabled", tone: "neutral" };
  if (failed && failed > (succeeded ?? "")) return { label: "Failing", tone: "danger" };
  return succeeded ? { label: "Healthy", tone: "good" } : { label: "Nothing sent yet", tone: "neutral" };
}

export function outcomeOf({ status, status_code: code, cause }: Attempt): string {
  return status === "sending" ? "Waiting for the reply…" : [code && `HTTP ${code}.`, cause].filter(Boolean).join(" ");
}
