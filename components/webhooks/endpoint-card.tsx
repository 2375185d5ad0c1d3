import { useState, type ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { FailureNotice } from "@/components/api/failure-notice";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DialogButton } from "@/components/ui/dialog";
import { RelativeTime } from "@/components/ui/time";
import type { IssuedWebhook, WebhookView } from "@/server/webhooks/webhook.types";
import { Deliveries } from "./deliveries";
import { RotateForm } from "./rotate-form";
import { SigningSecret } from "./signing-secret";
import { useWebhookAction } from "./use-webhook-action";
import { WebhookForm, type FilledFields } from "./webhook-form";
import { WebhookState } from "./webhook-state";
import { CHAT_NAMES, healthOf } from "./wording";

function Facts({ webhook }: { webhook: WebhookView }): ReactNode {
  const facts = {
    Format: webhook.format !== "json" && CHAT_NAMES[webhook.format],
    Events: webhook.events.join(", "),
    Mentions: webhook.mentions.join(", "),
    "Not by": webhook.exclude_authors.join(", "),
    Headers: webhook.header_names.join(", "),
    "Last success": webhook.last_success_at && <RelativeTime value={webhook.last_success_at} />,
    "Last failure": webhook.last_failure_at && <RelativeTime value={webhook.last_failure_at} />,
  };
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 text-xs/5">
      {Object.entries(facts).map(
        ([term, value]) =>
          value && (
            <div key={term} className="contents">
              <dt className="text-muted">{term}</dt>
              <dd className="wrap-anywhere">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** Sends only what was edited, so that saving undoes nothing that someone else has changed meanwhile. */
function EditForm({ current, onClose }: { current: WebhookView; onClose: () => void }): ReactNode {
  const [seen] = useState(current);
  const isEdited = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(seen[name as keyof WebhookView]);
  const update = useWebhookAction(async (webhooks, ref, filled: FilledFields) => {
    const fields: Partial<FilledFields> = Object.fromEntries(Object.entries(filled).filter(isEdited));
    if (Object.keys(fields).length > 0) await webhooks.update.mutate({ ...ref, webhookId: seen.id, fields });
  });
  return <WebhookForm webhook={seen} save={(filled) => update.mutateAsync(filled)} onClose={onClose} />;
}

interface EndpointCardProps {
  webhook: WebhookView;
  /** The webhook's secret. Only the page that created or rotated it has one. */
  issued: IssuedWebhook | undefined;
  onIssued: (issued: IssuedWebhook | undefined) => void;
}

export function EndpointCard({ webhook, issued, onIssued }: EndpointCardProps): ReactNode {
  const { id: webhookId, url } = webhook;
  const test = useWebhookAction((webhooks, ref) => webhooks.test.mutate({ ...ref, webhookId }));
  const rotate = useWebhookAction((webhooks, ref, overlap_seconds: number) =>
    webhooks.rotateSecret.mutate({ ...ref, webhookId, overlap_seconds }).then(onIssued),
  );
  const remove = useWebhookAction((webhooks, ref) => webhooks.remove.mutate({ ...ref, webhookId }));
  const setEnabled = useWebhookAction((webhooks, ref, enabled: boolean) =>
    webhooks.setEnabled.mutate({ ...ref, webhookId, enabled }),
  );

  const health = healthOf(webhook);
  return (
    <Card role="group" aria-label={url} className="flex flex-col gap-3.5 p-4 sm:p-5">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="me-auto min-w-0 font-mono text-sm break-all [font-variant-ligatures:none]">{url}</h3>
        {webhook.made_by === "guest" && <Badge>Added with the room’s link</Badge>}
        <Badge tone={health.tone}>{health.label}</Badge>
      </div>
      {issued && webhook.format === "json" && <SigningSecret issued={issued} onHide={() => onIssued(undefined)} />}
      <WebhookState webhook={webhook} remedy="Mend the receiver, then enable it." />
      <Facts webhook={webhook} />
      <div className="flex flex-wrap gap-2">
        <Button variant="secondary" size="sm" onClick={() => test.mutate()}>
          Send a test
        </Button>
        <DialogButton label="Edit" title="Edit the webhook" dialogClassName="max-w-xl">
          {(close) => <EditForm current={webhook} onClose={close} />}
        </DialogButton>
        {webhook.format === "json" && (
          <DialogButton label="Rotate secret" title="Rotate the signing secret?">
            {(close) => <RotateForm rotate={rotate.mutateAsync} onClose={close} />}
          </DialogButton>
        )}
        {webhook.status === "active" ? (
          <ConfirmButton
            title="Disable this webhook?"
            consequence="Its queued deliveries are cancelled, and what happens while it is disabled is never sent."
            verb="Disable the webhook"
            act={() => setEnabled.mutateAsync(false)}
          >
            Disable
          </ConfirmButton>
        ) : (
          <Button variant="secondary" size="sm" onClick={() => setEnabled.mutate(true)}>
            Enable
          </Button>
        )}
        <ConfirmButton
          title="Delete this webhook?"
          consequence="Its secret and its deliveries go with it. This cannot be undone."
          verb="Delete the webhook"
          act={remove.mutateAsync}
        >
          Delete
        </ConfirmButton>
      </div>
      <FailureNotice error={test.error ?? (setEnabled.variables ? setEnabled.error : null)} />
      <Deliveries webhook={webhook} />
    </Card>
  );
}
