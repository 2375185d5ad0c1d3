"use client";

import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { usePageApi } from "@/components/api/use-page-api";
import { LinesField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Setting } from "@/components/ui/setting";
import type { AppView } from "@/server/apps/app.types";
import { framing as schema, type Framing } from "@/server/apps/framing.types";

export function FramingSetting({ app, framing }: { app: AppView; framing: Framing | null }): ReactNode {
  const { appId } = app;
  const { hosted } = usePageApi();
  const form = useForm({
    schema,
    initial: {
      name: framing?.name ?? app.name,
      origins: framing?.origins ?? [],
      logo_url: framing?.logo_url ?? "",
      color: framing?.color ?? "",
      return_url: framing?.return_url ?? "",
    },
    toInput: ({ logo_url, color, return_url, ...fields }) => ({
      ...fields,
      logo_url: logo_url || null,
      color: color || null,
      return_url: return_url || null,
    }),
    send: (settings) => hosted.framing.set.mutate({ appId, ...settings }),
  });

  return (
    <Setting title="Your users’ pages" about="Show each side’s page under your own name, and inside your own site.">
      <Form form={form} verb="Save the pages’ settings" saved="Saved.">
        <LinesField
          label="Sites that may frame them"
          name="origins"
          hint="One origin a line, such as https://shop.example.com."
          optional
        />
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField label="Name on the pages" name="name" autoComplete="off" />
          <TextField label="Colour" name="color" placeholder="#0a66c2" optional />
          <TextField label="Logo’s address" name="logo_url" type="url" optional />
          <TextField label="Address to go back to" name="return_url" type="url" optional />
        </div>
      </Form>
      {framing && (
        <ConfirmButton
          variant="secondary"
          className="self-start"
          title="Show the pages as Parlour’s?"
          consequence="They lose your name and looks, and no site may frame them."
          verb="Reset the pages"
          act={() => hosted.framing.remove.mutate({ appId })}
        >
          Reset
        </ConfirmButton>
      )}
    </Setting>
  );
}
