"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { problemWith } from "@/components/api/failure";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { usePageAction } from "@/components/api/use-page-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { RelativeTime } from "@/components/ui/time";
import { SigningSecret } from "@/components/webhooks/signing-secret";
import type { AppView } from "@/server/apps/app.types";
import type { WebhookView } from "@/server/webhooks/webhook.types";

const REFRESH_MS = 3000;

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
  const reload = { onSuccess: () => void refetch() };
  const set = usePageAction(({ hosted }, url: string) => hosted.webhook.set.mutate({ appId, url }));
  const act = usePageAction(({ hosted }, action: "test" | "remove"): Promise<unknown> =>
    hosted.webhook[action].mutate({ appId }),
  );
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
                  <Button
                    variant="secondary"
                    size="sm"
                    disabled={act.isPending}
                    onClick={() => act.mutate("test", reload)}
                  >
                    Send a test
                  </Button>
                  <Button
                    variant="secondary"
                    size="sm"
                    disabled={act.isPending}
                    onClick={() => act.mutate("remove", reload)}
                  >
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
      <FailureNotice error={act.error} />
      {canManage ? (
        <ActionForm
          verb={webhook ? "Replace webhook" : "Set webhook"}
          action={set}
          onSubmit={(values) => set.mutate(textOf(values, "url").trim(), reload)}
        >
          <Field
            label="Webhook URL"
            hint="Each time it is set, it gets a new secret."
            error={problemWith(set.error, "url")}
          >
            {(control) => (
              <Input {...control} name="url" type="url" required placeholder="https://example.com/parlour" />
            )}
          </Field>
        </ActionForm>
      ) : (
        !webhook && <p className="text-muted text-sm">The app has no webhook.</p>
      )}
      {set.data && set.data.webhook.id === webhook?.id && <SigningSecret issued={set.data} />}
    </Setting>
  );
}
