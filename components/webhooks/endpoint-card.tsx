import { useState, type ReactNode } from "react";
import { ConfirmDialog, type Confirmation } from "@/components/api/confirm-dialog";
import { FailureNotice } from "@/components/api/failure-notice";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/time";
import type { IssuedWebhook, WebhookView } from "@/server/webhooks/webhook.types";
import { Deliveries } from "./deliveries";
import { SigningSecret } from "./signing-secret";
import { useWebhookAction } from "./use-webhook-action";
import { WebhookForm, type FilledFields } from "./webhook-form";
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

function Trouble({ webhook: { status, failure_started_at: since } }: { webhook: WebhookView }): ReactNode {
  if (!since) return null;
  return (
    <Notice tone="caution">
      It began to fail <RelativeTime value={since} />.{" "}
      {status === "active" ? "After 24 hours without a success it is disabled." : "Mend the receiver, then enable it."}
    </Notice>
  );
}

/** `justIssued` is the reply to this endpoint's creation, on the page where it was made. */
export function EndpointCard({ webhook, justIssued }: { webhook: WebhookView; justIssued?: IssuedWebhook }): ReactNode {
  const { id: webhookId, url } = webhook;
  const [asking, ask] = useState<Confirmation | null>(null);
  const [isEditing, setEditing] = useState(false);
  const update = useWebhookAction((webhooks, ref, fields: FilledFields) =>
    webhooks.update.mutate({ ...ref, webhookId, fields }),
  );
  const test = useWebhookAction((webhooks, ref) => webhooks.test.mutate({ ...ref, webhookId }));
  const rotate = useWebhookAction((webhooks, ref) => webhooks.rotateSecret.mutate({ ...ref, webhookId }));
  const remove = useWebhookAction((webhooks, ref) => webhooks.remove.mutate({ ...ref, webhookId }));
  const setEnabled = useWebhookAction((webhooks, ref, enabled: boolean) =>
    webhooks.setEnabled.mutate({ ...ref, webhookId, enabled }),
  );

  const rotating: Confirmation = {
    title: "Rotate the signing secret?",
    consequence: "The next attempt is signed with the new one, so the receiver needs it at once.",
    verb: "Rotate the secret",
    act: rotate.mutateAsync,
  };
  const disabling: Confirmation = {
    title: "Disable this webhook?",
    consequence: "Its queued deliveries are cancelled, and what happens while it is disabled is never sent.",
    verb: "Disable the webhook",
    act: () => setEnabled.mutateAsync(false),
  };
  const removing: Confirmation = {
    title: "Delete this webhook?",
    consequence: "Its secret and its deliveries go with it. This cannot be undone.",
    verb: "Delete the webhook",
    act: remove.mutateAsync,
  };
  const actions = {
    "Send a test": () => test.mutate(),
    Edit: () => setEditing(true),
    ...(webhook.format === "json" && { "Rotate secret": () => ask(rotating) }),
    ...(webhook.status === "active" ? { Disable: () => ask(disabling) } : { Enable: () => setEnabled.mutate(true) }),
    Delete: () => ask(removing),
  };

  const health = healthOf(webhook);
  const issued = rotate.data ?? justIssued;
  return (
    <Card role="group" aria-label={url} className="flex flex-col gap-3.5 p-4 sm:p-5">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="me-auto min-w-0 font-mono text-sm break-all [font-variant-ligatures:none]">{url}</h3>
        {webhook.made_by === "guest" && <Badge>Added with the room’s link</Badge>}
        <Badge tone={health.tone}>{health.label}</Badge>
      </div>
      {issued && webhook.format === "json" && <SigningSecret issued={issued} />}
      <Trouble webhook={webhook} />
      <Facts webhook={webhook} />
      <div className="flex flex-wrap gap-2">
        {Object.entries(actions).map(([label, act]) => (
          <Button key={label} variant="secondary" size="sm" onClick={act}>
            {label}
          </Button>
        ))}
      </div>
      <FailureNotice error={test.error ?? (setEnabled.variables ? setEnabled.error : null)} />
      <Deliveries webhook={webhook} />
      <Dialog open={isEditing} onClose={() => setEditing(false)} title="Edit the webhook" className="max-w-xl">
        <WebhookForm webhook={webhook} save={update.mutateAsync} onClose={() => setEditing(false)} />
      </Dialog>
      <ConfirmDialog asking={asking} onClose={() => ask(null)} />
    </Card>
  );
}
