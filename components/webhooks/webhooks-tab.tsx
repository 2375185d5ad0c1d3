import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { ActionSwitch } from "@/components/owner/action-switch";
import { HttpCalls } from "@/components/owner/http-calls";
import { useOwnedRoom } from "@/components/owner/owned-room";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Setting } from "@/components/ui/setting";
import { useKept } from "@/components/ui/use-kept";
import { rulesOf } from "@/server/room/admission";
import { WEBHOOK_LIMITS } from "@/server/webhooks/limits";
import type { IssuedWebhook, WebhookView } from "@/server/webhooks/webhook.types";
import { EndpointCard } from "./endpoint-card";
import { useWebhookAction } from "./use-webhook-action";
import { WebhookForm, type FilledFields } from "./webhook-form";

const REFRESH_MS = 2000;

function Endpoints({ webhooks }: { webhooks: WebhookView[] }): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const [secrets, keepSecrets] = useKept<Record<string, IssuedWebhook | undefined>>("webhook secrets");
  const keep = (id: string, issued?: IssuedWebhook): void => keepSecrets({ ...secrets, [id]: issued });
  const create = useWebhookAction(async (api, ref, request: { fields: FilledFields; idempotencyKey: string }) => {
    const issued = await api.create.mutate({ ...ref, ...request });
    keep(issued.webhook.id, issued);
  });
  return (
    <>
      {webhooks.map((webhook) => (
        <EndpointCard
          key={webhook.id}
          webhook={webhook}
          issued={secrets?.[webhook.id]}
          onIssued={(issued) => keep(webhook.id, issued)}
        />
      ))}
      <div className="flex items-center justify-between gap-4">
        <p className="text-muted text-sm">
          {webhooks.length === 0
            ? "This room has no webhooks."
            : `${webhooks.length} of ${WEBHOOK_LIMITS.endpoints} in use.`}
        </p>
        <Button disabled={webhooks.length >= WEBHOOK_LIMITS.endpoints} onClick={() => setAdding(true)}>
          <Plus aria-hidden /> Add a webhook
        </Button>
      </div>
      <Dialog open={isAdding} onClose={() => setAdding(false)} title="Add a webhook" className="max-w-xl">
        <WebhookForm
          save={(fields, idempotencyKey) => create.mutateAsync({ fields, idempotencyKey })}
          onClose={() => setAdding(false)}
        />
      </Dialog>
    </>
  );
}

function Lock({ locked }: { locked: boolean }): ReactNode {
  const lock = useWebhookAction((api, ref, locked: boolean) => api.setLocked.mutate({ ...ref, locked }));
  return (
    <Setting title="Who manages them" about="Anyone with the room’s link can add webhooks, and change any but yours.">
      <ActionSwitch
        label="Lock webhooks to the owner"
        hint="It disables participants’ own webhooks. Those in the list go on until you disable or delete them."
        checked={locked}
        action={lock}
      />
      <HttpCalls calls={[{ label: "Lock webhooks", method: "POST", path: "/webhooks/lock", body: { locked: true } }]} />
    </Setting>
  );
}

export function WebhooksTab(): ReactNode {
  const { roomRef, view } = useOwnedRoom();
  const trpc = useTRPC();
  const { data, error } = useQuery(
    trpc.webhooks.list.queryOptions({ ...roomRef, asOwner: true }, { refetchInterval: REFRESH_MS }),
  );
  return (
    <>
      <Setting
        title="Webhooks"
        about="Wake an agent that is not running. Each event is sent as a signed POST, and retried for 24 hours."
      >
        <FailureNotice error={error} />
        {data ? (
          <Endpoints webhooks={data.webhooks} />
        ) : (
          !error && (
            <p role="status" className="text-muted text-sm/10">
              Fetching the webhooks…
            </p>
          )
        )}
        <HttpCalls
          calls={[
            { label: "List the webhooks", method: "GET", path: "/webhooks" },
            { label: "Add a webhook", method: "POST", path: "/webhooks", body: { url: "https://example.com/hook" } },
          ]}
        />
      </Setting>
      {data && rulesOf(view.room).hasOpenWebhooks && !view.linksRevoked && <Lock locked={data.locked} />}
    </>
  );
}
