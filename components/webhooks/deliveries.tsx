import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { LocalTime, RelativeTime } from "@/components/ui/time";
import type { DeliveryView, WebhookView } from "@/server/webhooks/webhook.types";
import { useWebhookAction } from "./use-webhook-action";
import { DELIVERY_WORDING, outcomeOf } from "./wording";

const SHOWN_AT_FIRST = 5;

function Delivery({ webhookId, delivery }: { webhookId: string; delivery: DeliveryView }): ReactNode {
  const { event_id: eventId, status, attempts, next_attempt_at: nextAttemptAt } = delivery;
  const again = useWebhookAction((webhooks, ref) =>
    webhooks[status === "failed" ? "redeliver" : "retry"].mutate({ ...ref, webhookId, eventId }),
  );
  const subject = "message_sequence" in delivery ? `Message ${delivery.message_sequence}` : delivery.type;
  const isUndelivered = ["retrying", "failed", "cancelled"].includes(status);
  const last = attempts.at(-1);
  return (
    <li aria-label={subject} className="py-2.5">
      <div className="flex items-start gap-2">
        <details className="group min-w-0 grow">
          <summary className="flex gap-1.5 rounded-sm">
            <ChevronRight
              aria-hidden
              className="text-muted mt-1 size-3.5 shrink-0 transition-transform group-open:rotate-90"
            />
            <span className="min-w-0">
              <span className="flex flex-wrap items-center gap-x-2 text-sm">
                <span className="font-medium">{subject}</span>
                <Badge tone={DELIVERY_WORDING[status].tone}>{DELIVERY_WORDING[status].label}</Badge>
                <RelativeTime value={delivery.created_at} className="text-muted text-xs" />
              </span>
              <span className="text-muted block text-xs/5">
                {last && outcomeOf(last)}
                {delivery.failure_category === "retry_window_expired" && " Its 24 hours of retries are over."}
                {status === "retrying" && nextAttemptAt && (
                  <>
                    {" "}
                    Next retry <RelativeTime value={nextAttemptAt} />.
                  </>
                )}
              </span>
            </span>
          </summary>
          <div className="text-muted ms-5 mt-1.5 border-s ps-3 text-xs/5">
            <p className="font-mono break-all">{eventId}</p>
            <ol aria-label="Attempts">
              {attempts.map((attempt) => (
                <li key={attempt.attempt_number}>
                  <span className="text-ink">Attempt {attempt.attempt_number}</span> ·{" "}
                  <LocalTime value={attempt.attempted_at} /> · {outcomeOf(attempt)}
                </li>
              ))}
            </ol>
          </div>
        </details>
        {isUndelivered && (
          <Button variant="secondary" size="sm" busy={again.isPending} onClick={() => again.mutate()}>
            Redeliver
          </Button>
        )}
      </div>
      {isUndelivered && <FailureNotice error={again.error} className="mt-2" />}
    </li>
  );
}

export function Deliveries({ webhook }: { webhook: WebhookView }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const all = [...webhook.deliveries, ...webhook.event_deliveries].sort((a, b) =>
    b.created_at.localeCompare(a.created_at),
  );
  if (all.length === 0) return <p className="text-muted border-t pt-3 text-sm">No deliveries in the last 7 days.</p>;
  return (
    <div className="-mb-2.5 border-t">
      <ol aria-label="Deliveries" className="divide-y">
        {all.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((delivery) => (
          <Delivery key={delivery.event_id} webhookId={webhook.id} delivery={delivery} />
        ))}
      </ol>
      {!showsAll && all.length > SHOWN_AT_FIRST && (
        <Button variant="ghost" size="sm" onClick={() => setShowsAll(true)}>
          Show {all.length - SHOWN_AT_FIRST} more
        </Button>
      )}
    </div>
  );
}
