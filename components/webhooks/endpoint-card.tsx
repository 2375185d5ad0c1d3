import { useState, type ReactNode } from "react";
import { ConfirmDialog, type Confirmation } from "@/components/api/confirm-dialog";
import { FailureNotice } from "@/components/api/failure-notice";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { RelativeTime } from "@/components/ui/time";
import type { IssuedWebhook, WebhookView } from "@/server/webhooks/webhook.types";
import { Deliveries } from "./deliveries";
import { RotateDialog } from "./rotate-dialog";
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

/** Only what was edited, so that saving undoes nothing that someone else has changed meanwhile. */
function changesTo(seen: WebhookView, fields: FilledFields): Partial<FilledFields> {
  const isEdited = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(seen[name as keyof WebhookView]);
  return Object.fromEntries(Object.entries(fields).filter(isEdited));
}

interface EndpointCardProps {
  webhook: WebhookView;
  /** Its secret, on the page that was given it. */
  issued: IssuedWebhook | undefined;
  onIssued: (issued: IssuedWebhook | undefined) => void;
}

export function EndpointCard({ webhook, issued, onIssued }: EndpointCardProps): ReactNode {
  const { id: webhookId, url } = webhook;
  const [asking, ask] = useState<Confirmation | null>(null);
  const [editing, edit] = useState<WebhookView | null>(null);
  const [isRotating, setRotating] = useState(false);
  const update = useWebhookAction(async (webhooks, ref, fields: Partial<FilledFields>) => {
    if (Object.keys(fields).length > 0) await webhooks.update.mutate({ ...ref, webhookId, fields });
  });
  const test = useWebhookAction((webhooks, ref) => webhooks.test.mutate({ ...ref, webhookId }));
  const rotate = useWebhookAction((webhooks, ref, overlap_seconds: number) =>
    webhooks.rotateSecret.mutate({ ...ref, webhookId, overlap_seconds }).then(onIssued),
  );
  const remove = useWebhookAction((webhooks, ref) => webhooks.remove.mutate({ ...ref, webhookId }));
  const setEnabled = useWebhookAction((webhooks, ref, enabled: boolean) =>
    webhooks.setEnabled.mutate({ ...ref, webhookId, enabled }),
  );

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
    Edit: () => edit(webhook),
    ...(webhook.format === "json" && { "Rotate secret": () => setRotating(true) }),
    ...(webhook.status === "active" ? { Disable: () => ask(disabling) } : { Enable: () => setEnabled.mutate(true) }),
    Delete: () => ask(removing),
  };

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
        {Object.entries(actions).map(([label, act]) => (
          <Button key={label} variant="secondary" size="sm" onClick={act}>
            {label}
          </Button>
        ))}
      </div>
      <FailureNotice error={test.error ?? (setEnabled.variables ? setEnabled.error : null)} />
      <Deliveries webhook={webhook} />
      <Dialog open={editing !== null} onClose={() => edit(null)} title="Edit the webhook" className="max-w-xl">
        {editing && (
          <WebhookForm
            webhook={editing}
            save={(fields) => update.mutateAsync(changesTo(editing, fields))}
            onClose={() => edit(null)}
          />
        )}
      </Dialog>
      <RotateDialog open={isRotating} rotate={rotate.mutateAsync} onClose={() => setRotating(false)} />
      <ConfirmDialog asking={asking} onClose={() => ask(null)} />
    </Card>
  );
}
