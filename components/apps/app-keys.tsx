"use client";

import { useState, type ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { ConfirmDialog, type Confirmation } from "@/components/api/confirm-dialog";
import { problemWith } from "@/components/api/failure";
import { usePageAction } from "@/components/api/use-page-action";
import { Button } from "@/components/ui/button";
import { Choice, ChoiceGroup } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { RelativeTime } from "@/components/ui/time";
import type { AppView, KeyView } from "@/server/apps/app.types";
import { APP_SCOPES, type AppScope } from "@/server/apps/limits";

const ABOUT: Record<AppScope, string> = {
  "rooms:read": "Read rooms, both corners, and templates.",
  "rooms:write": "Save templates, open rooms and act for a side.",
};

export function AppKeys({ app: { appId, canManage }, keys }: { app: AppView; keys: KeyView[] }): ReactNode {
  const [asking, ask] = useState<Confirmation | null>(null);
  const create = usePageAction(({ apps }, values: FormData) =>
    apps.keys.create.mutate({ appId, name: textOf(values, "name"), scopes: values.getAll("scopes") as AppScope[] }),
  );
  const revoke = usePageAction(({ apps }, keyId: string) => apps.keys.revoke.mutate({ appId, keyId }));
  const revoking = ({ keyId, name }: KeyView): Confirmation => ({
    title: "Revoke this key?",
    consequence: `“${name}” stops working at once. The rooms that it opened go on.`,
    verb: "Revoke the key",
    act: () => revoke.mutateAsync(keyId).then(() => keyId === create.data?.keyId && create.reset()),
  });

  return (
    <>
      {canManage && (
        <Setting title="New key" about="A key reads both sides’ corners. Keep it on your servers, never in a page.">
          <ActionForm
            verb="Create key"
            action={create}
            onSubmit={(values, form) => create.mutate(values, { onSuccess: () => form.reset() })}
          >
            <Field label="Key name" error={problemWith(create.error, "name")}>
              {(control) => (
                <Input {...control} name="name" required autoComplete="off" placeholder="What will use it" />
              )}
            </Field>
            <ChoiceGroup legend="Scopes" error={problemWith(create.error, "scopes")}>
              {APP_SCOPES.map((scope) => (
                <Choice
                  key={scope}
                  type="checkbox"
                  name="scopes"
                  value={scope}
                  defaultChecked
                  label={<code className="text-[0.8125rem]">{scope}</code>}
                  about={ABOUT[scope]}
                />
              ))}
            </ChoiceGroup>
          </ActionForm>
          {create.data && (
            <ShownOnce label="App key" secret={create.data.key}>
              Send it to <code>{location.origin}/v1/rooms</code> in the header <code>Authorization: Bearer …</code>
            </ShownOnce>
          )}
        </Setting>
      )}
      <Setting title="Keys" about="They belong to the app, and outlast whoever made them.">
        {keys.length === 0 && <p className="text-muted text-sm">No keys yet. The playground needs none.</p>}
        <ul className="divide-y empty:hidden">
          {keys.map((key) => (
            <Row
              key={key.keyId}
              label={key.name}
              controls={
                canManage && (
                  <Button variant="secondary" size="sm" onClick={() => ask(revoking(key))}>
                    Revoke
                  </Button>
                )
              }
            >
              <span className="font-mono">{key.scopes.join(", ")}</span> ·{" "}
              {key.lastUsedAt ? "Last used " : "Never used"}
              {key.lastUsedAt && <RelativeTime value={key.lastUsedAt} />}
            </Row>
          ))}
        </ul>
        <ConfirmDialog asking={asking} onClose={() => ask(null)} />
      </Setting>
    </>
  );
}
