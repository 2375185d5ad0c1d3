"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { useTRPCClient } from "@/components/api/trpc";
import { usePageApi } from "@/components/api/use-page-api";
import { dashboardPath } from "@/components/dashboard/sections";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { NumberField } from "@/components/form/number-field";
import { useForm } from "@/components/form/use-form";
import { countOf } from "@/components/room/room-wording";
import { Setting } from "@/components/ui/setting";
import { appSettingsInput, type AppView } from "@/server/apps/app.types";

export function AppSettings({ app }: { app: AppView }): ReactNode {
  const { appId, organizationId, name, monthlyTokens, rooms } = app;
  const [api, { apps }, router] = [useTRPCClient(), usePageApi(), useRouter()];
  const form = useForm({
    schema: appSettingsInput,
    initial: { name, monthlyTokens },
    send: (input) => apps.update.mutate({ appId, ...input }),
  });

  return (
    <>
      <Setting
        title="Name and budget"
        about="Once the month’s tokens are spent, its rooms become stuck at their next turn."
      >
        <Form form={form} verb="Save" saved="Saved.">
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField label="App name" name="name" autoComplete="off" />
            <NumberField label="Tokens a month" name="monthlyTokens" hint="Empty for no budget." required={false} />
          </div>
        </Form>
      </Setting>
      <Setting title="Delete" about="Its talks stop, and its rooms are erased.">
        <ConfirmButton
          variant="danger"
          className="self-start"
          size="md"
          title="Delete this app?"
          consequence={`“${name}” is erased with its keys, its templates and ${countOf(rooms, "room")}. This cannot be undone.`}
          verb="Delete for good"
          act={() =>
            api.apps.delete.mutate({ appId }).then(() => router.replace(dashboardPath(organizationId, "/apps")))
          }
        >
          Delete the app
        </ConfirmButton>
      </Setting>
    </>
  );
}
