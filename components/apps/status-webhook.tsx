"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { usePageApi } from "@/components/api/use-page-api";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { RelativeTime } from "@/components/ui/time";
import { useKept } from "@/components/ui/use-kept";
import { HeaderFields, headerLines, headersToSend, NO_HEADERS } from "@/components/webhooks/header-fields";
import { OverlapField } from "@/components/webhooks/rotate-form";
import { SigningSecret } from "@/components/webhooks/signing-secret";
import { WebhookState } from "@/components/webhooks/webhook-state";
import type { AppView } from "@/server/apps/app.types";
import { webhookRequest } from "@/server/apps/hosted-requests.types";
import type { IssuedWebhook, WebhookView } from "@/server/webhooks/webhook.types";

const REFRESH_MS = 3000;

const schema = webhookRequest.extend({ headers: headerLines });

function LastDelivery({ webhook }: { webhook: WebhookView }): ReactNode {
  const [last] = webhook.event_deliveries;
  if (!last) return "No deliveries in the last 7 days.";
  const cause = last.attempts.at(-1)?.cause;
  return (
    <>
      Last event, <RelativeTime value={last.created_at} />: {last.status}. {cause}
    </>
  );
}

export function StatusWebhook({ app, webhook: initial }: { app: AppView; webhook: WebhookView | null }): ReactNode {
  const { appId, canManage } = app;
  const { data, refetch } = useQuery(
    useTRPC().hosted.webhook.get.queryOptions(
      { appId },
      { initialData: { webhook: initial }, refetchInterval: ({ state }) => (state.data?.webhook ? REFRESH_MS : false) },
    ),
  );
  const { hosted } = usePageApi();
  const [issued, keepIssued] = useKept<IssuedWebhook>(`webhook secret ${appId}`);
  const act = useMutation({
    mutationFn: (action: "test" | "remove"): Promise<unknown> => hosted.webhook[action].mutate({ appId }),
    onSuccess: () => void refetch(),
  });
  const form = useForm({
    schema,
    initial: { url: initial?.url ?? "", overlap_seconds: 0, ...NO_HEADERS },
    toInput: ({ url, overlap_seconds, ...typed }) => ({ url, overlap_seconds, headers: headersToSend(typed) }),
    send: (request) => hosted.webhook.set.mutate({ appId, ...request }).then(keepIssued),
    onSaved: () => refetch(),
  });
  const { webhook } = data;

  return (
    <Setting title="Webhook" about="Called whenever a room’s status changes. It carries no brief, message or question.">
      {webhook && (
        <ul>
          <Row
            label={webhook.url}
            badge={webhook.status === "disabled" && <Badge tone="caution">Disabled</Badge>}
            controls={
              canManage && (
                <div className="flex gap-2">
                  <Button variant="secondary" size="sm" disabled={act.isPending} onClick={() => act.mutate("test")}>
                    Send a test
                  </Button>
                  <Button variant="secondary" size="sm" disabled={act.isPending} onClick={() => act.mutate("remove")}>
                    Remove
                  </Button>
                </div>
              )
            }
          >
            <LastDelivery webhook={webhook} />
          </Row>
        </ul>
      )}
      {webhook && <WebhookState webhook={webhook} remedy="Mend the receiver, then set it again." />}
      <FailureNotice error={act.error} />
      {canManage ? (
        <Form form={form} verb={webhook ? "Replace webhook" : "Set webhook"}>
          <TextField
            label="Webhook URL"
            name="url"
            type="url"
            hint="Each time it is set, it gets a new secret."
            placeholder="https://example.com/parlour"
          />
          <HeaderFields webhook={webhook} />
          {webhook && <OverlapField />}
        </Form>
      ) : (
        !webhook && <p className="text-muted text-sm">The app has no webhook.</p>
      )}
      {issued && issued.webhook.id === webhook?.id && (
        <SigningSecret issued={issued} onHide={() => keepIssued(undefined)} />
      )}
    </Setting>
  );
}
