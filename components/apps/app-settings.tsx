"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { ConfirmDialog, type Confirmation } from "@/components/api/confirm-dialog";
import { problemWith } from "@/components/api/failure";
import { useTRPCClient } from "@/components/api/trpc";
import { usePageAction } from "@/components/api/use-page-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { Setting } from "@/components/ui/setting";
import type { AppView } from "@/server/apps/app.types";
import { counted } from "./app-wording";

export function AppSettings({ app: { appId, name, monthlyTokens, rooms } }: { app: AppView }): ReactNode {
  const [api, router] = [useTRPCClient(), useRouter()];
  const [asking, ask] = useState<Confirmation | null>(null);
  const update = usePageAction(({ apps }, values: FormData) => {
    const budget = textOf(values, "monthlyTokens");
    return apps.update.mutate({ appId, name: textOf(values, "name"), monthlyTokens: budget ? Number(budget) : null });
  });
  const deleting: Confirmation = {
    title: "Delete this app?",
    consequence: `“${name}” is erased with its keys, its templates and ${counted(rooms, "room")}. This cannot be undone.`,
    verb: "Delete for good",
    act: () => api.apps.delete.mutate({ appId }).then(() => router.replace("/dashboard/apps")),
  };

  return (
    <>
      <Setting
        title="Name and budget"
        about="Once the month’s tokens are spent, its rooms become stuck at their next turn."
      >
        <ActionForm
          verb="Save"
          action={update}
          done={update.isSuccess && "Saved."}
          onSubmit={(values) => update.mutate(values)}
        >
          <div className="grid gap-4 sm:grid-cols-2" onChange={update.reset}>
            <Field label="App name" error={problemWith(update.error, "name")}>
              {(control) => <Input {...control} name="name" required autoComplete="off" defaultValue={name} />}
            </Field>
            <Field
              label="Tokens a month"
              hint="Empty for no budget."
              error={problemWith(update.error, "monthlyTokens")}
            >
              {(control) => (
                <Input {...control} name="monthlyTokens" type="number" min={0} defaultValue={monthlyTokens ?? ""} />
              )}
            </Field>
          </div>
        </ActionForm>
      </Setting>
      <Setting title="Delete" about="Its talks stop, and its rooms are erased.">
        <Button variant="danger" className="self-start" onClick={() => ask(deleting)}>
          Delete the app
        </Button>
        <ConfirmDialog asking={asking} onClose={() => ask(null)} />
      </Setting>
    </>
  );
}
