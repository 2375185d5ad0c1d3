"use client";

import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { usePageApi } from "@/components/api/use-page-api";
import { CodesField, SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Badge } from "@/components/ui/badge";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { RelativeTime } from "@/components/ui/time";
import { useKept } from "@/components/ui/use-kept";
import { keyInput, type AppView, type KeyView } from "@/server/apps/app.types";
import { APP_SCOPES, type AppScope } from "@/server/apps/limits";

const ABOUT: Record<AppScope, string> = {
  "rooms:read": "Read rooms, both corners, and templates.",
  "rooms:write": "Save templates, open rooms and act for a side.",
};

export function AppKeys({ app: { appId, canManage }, keys }: { app: AppView; keys: KeyView[] }): ReactNode {
  const { apps } = usePageApi();
  const [issued, keep] = useKept<{ keyId: string; key: string }>(`key ${appId}`);
  const form = useForm({
    schema: keyInput,
    initial: { name: "", scopes: [...APP_SCOPES], isTest: false },
    send: (input, idempotencyKey) => apps.keys.create.mutate({ appId, ...input, idempotencyKey }),
    onSaved: keep,
    afterwards: "clear",
  });

  return (
    <>
      {canManage && (
        <Setting title="New key" about="A key reads both sides’ corners. Keep it on your servers, never in a page.">
          <Form form={form} verb="Create key">
            <TextField label="Key name" name="name" autoComplete="off" placeholder="What will use it" />
            <SelectField
              label="Kind"
              name="isTest"
              options={[
                [false, "Live"],
                [true, "Test"],
              ]}
              hint="A test key’s rooms play your own scripted moves, cost nothing, and are marked as tests."
            />
            <CodesField label="Scopes" name="scopes" codes={APP_SCOPES} about={(scope) => ABOUT[scope]} />
          </Form>
          {issued && keys.some(({ keyId }) => keyId === issued.keyId) && (
            <ShownOnce label="App key" secret={issued.key}>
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
                  <ConfirmButton
                    title="Revoke this key?"
                    consequence={`“${key.name}” stops working at once. The rooms that it opened go on.`}
                    verb="Revoke the key"
                    act={() => apps.keys.revoke.mutate({ appId, keyId: key.keyId })}
                  >
                    Revoke
                  </ConfirmButton>
                )
              }
            >
              {key.isTest && (
                <Badge tone="caution" className="me-2">
                  Test
                </Badge>
              )}
              <span className="font-mono">{key.scopes.join(", ")}</span> ·{" "}
              {key.lastUsedAt ? "Last used " : "Never used"}
              {key.lastUsedAt && <RelativeTime value={key.lastUsedAt} />}
            </Row>
          ))}
        </ul>
      </Setting>
    </>
  );
}
