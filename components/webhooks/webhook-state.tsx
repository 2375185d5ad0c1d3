import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { LocalTime, RelativeTime } from "@/components/ui/time";
import { meansGone } from "@/server/webhooks/receivers";
import type { WebhookView } from "@/server/webhooks/webhook.types";

function Trouble({ webhook, remedy }: { webhook: WebhookView; remedy: string }): ReactNode {
  const { status, failure_started_at: since, last_failure_at: lastFailure } = webhook;
  const attempts = [...webhook.deliveries, ...webhook.event_deliveries].flatMap((each) => each.attempts);
  const gone = attempts.find(
    (each) => meansGone(webhook.format, each.status_code) && each.completed_at === lastFailure,
  );
  if (status === "disabled" && gone) {
    const answer = gone.status_code === 410 ? "410 Gone" : gone.status_code;
    return (
      <Notice tone="caution">
        The receiver answered {answer}, which disables this webhook. {remedy}
      </Notice>
    );
  }
  if (!since) return null;
  return (
    <Notice tone="caution">
      It began to fail <RelativeTime value={since} />.{" "}
      {status === "active" ? "After 24 hours without a success it is disabled." : remedy}
    </Notice>
  );
}

/** Says whether a webhook is failing, and whether its old secret still signs. `remedy` says how to restart it. */
export function WebhookState(props: { webhook: WebhookView; remedy: string }): ReactNode {
  const until = props.webhook.previous_secret_expires_at;
  return (
    <>
      <Trouble {...props} />
      {until && (
        <Notice>
          The old secret signs too, until <LocalTime value={until} />.
        </Notice>
      )}
    </>
  );
}
