import type { Transaction } from "../platform/database/database";
import type { WebhookDelivery, WebhookEndpoint } from "../platform/database/generated/client";
import type { Keyring } from "../platform/secrets/keyring";
import { attemptsOf, retryDeadlineOf } from "./attempts";
import { WEBHOOK_LIMITS, WEBHOOK_TIMES } from "./limits";
import { overlappingIn, redacted, targetOf } from "./target";
import type { DeliveryView, FailureCategory, WebhookView } from "./webhook.types";

const iso = (time: Date | null): string | null => time?.toISOString() ?? null;
const whileKept = (time: Date | null): string | null =>
  time && +time > Date.now() - WEBHOOK_TIMES.keptMs ? iso(time) : null;

export function deliveryViewOf(delivery: WebhookDelivery): DeliveryView {
  const { eventId, status, messageSeq, endedAt } = delivery;
  const attempts = attemptsOf(delivery);
  return {
    event_id: eventId,
    type: delivery.type,
    ...(messageSeq !== null && { message_id: eventId, message_sequence: messageSeq }),
    status,
    failure_category: delivery.failureCategory as FailureCategory | null,
    created_at: delivery.createdAt.toISOString(),
    attempted_at: attempts.at(-1)?.attempted_at ?? null,
    completed_at: status === "cancelled" ? null : iso(endedAt),
    cancelled_at: status === "cancelled" ? iso(endedAt) : null,
    next_attempt_at: status === "sending" ? null : iso(delivery.dueAt),
    retry_expires_at: retryDeadlineOf(delivery).toISOString(),
    attempt_count: delivery.attemptCount,
    attempts,
  };
}

export async function webhookViewOf(
  keyring: Keyring,
  db: Transaction,
  endpoint: WebhookEndpoint,
): Promise<WebhookView> {
  const target = targetOf(keyring, endpoint);
  const { url, headers } = target;
  const [previous] = overlappingIn(target);
  const newest = async (messageSeq: { not: null } | null): Promise<DeliveryView[]> => {
    const deliveries = await db.webhookDelivery.findMany({
      where: { endpointId: endpoint.id, messageSeq, createdAt: { gt: new Date(Date.now() - WEBHOOK_TIMES.keptMs) } },
      orderBy: { position: "desc" },
      take: WEBHOOK_LIMITS.listedDeliveries,
    });
    return deliveries.map(deliveryViewOf);
  };
  return {
    id: endpoint.id,
    url: redacted(url, endpoint.format),
    format: endpoint.format as WebhookView["format"],
    status: endpoint.disabledAt ? "disabled" : "active",
    made_by: endpoint.byOwner ? "owner" : "guest",
    header_names: Object.keys(headers),
    prompt: endpoint.prompt,
    events: endpoint.events,
    exclude_authors: endpoint.excludeAuthors,
    mentions: endpoint.mentions,
    wake: endpoint.onlyAddressed ? "addressed" : undefined,
    previous_secret_expires_at: previous && new Date(previous.until).toISOString(),
    created_at: endpoint.createdAt.toISOString(),
    failure_started_at: whileKept(endpoint.failureStartedAt),
    last_success_at: whileKept(endpoint.lastSuccessAt),
    last_failure_at: whileKept(endpoint.lastFailureAt),
    recovered_at: whileKept(endpoint.recoveredAt),
    disabled_at: iso(endpoint.disabledAt),
    deliveries: (await newest({ not: null })).filter((each) => "message_id" in each),
    event_deliveries: await newest(null),
  };
}
