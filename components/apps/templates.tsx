"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { failureOf } from "@/components/api/failure";
import { usePageApi } from "@/components/api/use-page-api";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { directionOf } from "@/server/platform/markdown/direction";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import type { AppView } from "@/server/apps/app.types";
import { agentRequest } from "@/server/apps/hosted-requests.types";
import type { AgentView } from "@/server/apps/hosted.types";
import { APP_LIMITS } from "@/server/apps/limits";

function TemplateForm({ appId, agent, onSaved }: { appId: string; agent?: AgentView; onSaved: () => void }): ReactNode {
  const [{ hosted }, router] = [usePageApi(), useRouter()];
  const form = useForm({
    schema: agentRequest,
    initial: agent ?? { key: "", name: "", instructions: "" },
    toInput: (values) => ({ ...values, key: agent?.key ?? values.key.trim() }),
    send: (template) =>
      hosted.agents.save.mutate({ appId, ...template, replaces: agent?.updated_at ?? null }).catch((error: unknown) => {
        // After a refusal, the list behind the dialog shows what is there now.
        if (failureOf(error).reason) router.refresh();
        throw error;
      }),
    onSaved,
  });
  return (
    <Form form={form} verb="Save template">
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label="Key" name="key" hint="A room names the template by it." disabled={Boolean(agent)} />
        <TextField label="Name" name="name" autoComplete="off" />
      </div>
      <TextField
        label="Instructions"
        name="instructions"
        multiline
        hint="Its role and manner in any room. The facts and limits of one deal go in a brief."
        className="min-h-32"
      />
    </Form>
  );
}

export function Templates({ app: { appId, canManage }, agents }: { app: AppView; agents: AgentView[] }): ReactNode {
  const [editing, edit] = useState<{ agent?: AgentView } | null>(null);
  const { hosted } = usePageApi();

  return (
    <Setting
      title="Templates"
      about={`Each side of a room gets its own copy of one, so an edit never changes an open room. An app may have ${APP_LIMITS.templatesPerApp}.`}
    >
      {agents.length === 0 && <p className="text-muted text-sm">No templates yet.</p>}
      <ul className="divide-y empty:hidden">
        {agents.map((agent) => (
          <Row
            key={agent.key}
            label={agent.name}
            badge={<code className="text-muted text-xs">{agent.key}</code>}
            controls={
              canManage && (
                <div className="flex gap-2">
                  <Button variant="secondary" size="sm" onClick={() => edit({ agent })}>
                    Edit
                  </Button>
                  <ConfirmButton
                    title="Delete this template?"
                    consequence={`No new room can name “${agent.name}”. Open rooms keep their copies.`}
                    verb="Delete the template"
                    act={() => hosted.agents.delete.mutate({ appId, key: agent.key })}
                  >
                    Delete
                  </ConfirmButton>
                </div>
              )
            }
          >
            <p dir={directionOf(agent.instructions)} className={canManage ? "line-clamp-2" : "whitespace-pre-wrap"}>
              {agent.instructions}
            </p>
          </Row>
        ))}
      </ul>
      {canManage && (
        <Button className="self-start" onClick={() => edit({})}>
          New template
        </Button>
      )}
      <Dialog
        open={editing !== null}
        onClose={() => edit(null)}
        title={editing?.agent ? "Edit template" : "New template"}
      >
        <TemplateForm appId={appId} agent={editing?.agent} onSaved={() => edit(null)} />
      </Dialog>
    </Setting>
  );
}
