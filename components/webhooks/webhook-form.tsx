import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import type { z } from "zod";
import { CodesField, LinesField, SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { optionsOf } from "@/components/ui/input";
import { EVENT_TYPES } from "@/server/webhooks/event-types";
import { createWebhookRequest } from "@/server/webhooks/webhook.inputs";
import type { WebhookView } from "@/server/webhooks/webhook.types";
import { HeaderFields, headerLines, headersToSend, NO_HEADERS } from "./header-fields";
import { CHAT_ADDRESSES, EVENT_WORDING, FORMAT_NAMES } from "./wording";

export type FilledFields = z.output<typeof createWebhookRequest>;

interface WebhookFormProps {
  /** The endpoint to edit. Without one, the form adds. */
  webhook?: WebhookView;
  save: (fields: FilledFields, idempotencyKey: string) => Promise<unknown>;
  onClose: () => void;
}

const schema = createWebhookRequest.extend({ headers: headerLines });

export function WebhookForm({ webhook, save, onClose }: WebhookFormProps): ReactNode {
  const { url = "", events = [EVENT_TYPES[0]], mentions = [], exclude_authors = [], prompt } = webhook ?? {};
  const format = webhook?.format ?? "json";
  const form = useForm({
    schema,
    initial: { url, format, events, mentions, exclude_authors, prompt: prompt ?? "", ...NO_HEADERS },
    toInput: ({ headers, dropsHeaders, ...values }) => ({
      ...values,
      prompt: values.prompt || null,
      headers: headersToSend({ headers, dropsHeaders }),
    }),
    send: save,
    onSaved: onClose,
  });
  const chosen = useWatch({ control: form.fields.control, name: "format" });
  const chat = chosen === "json" ? null : CHAT_ADDRESSES[chosen];
  return (
    <Form form={form} verb={webhook ? "Save" : "Add the webhook"} onCancel={onClose}>
      <SelectField label="Format" name="format" options={optionsOf(FORMAT_NAMES)} />
      <TextField
        label="URL"
        name="url"
        type="url"
        placeholder={chat?.placeholder ?? "https://"}
        hint={
          webhook
            ? "At the same host, each “redacted” keeps the hidden part that it stands for."
            : chat && `${chat.hint} Its readers get the room’s watch link.`
        }
      />
      <CodesField label="Events" name="events" codes={EVENT_TYPES} about={(type) => EVENT_WORDING[type]} />
      <div className="grid gap-4 sm:grid-cols-2">
        <LinesField
          label="Only if it @-mentions"
          name="mentions"
          optional
          hint="One name a line."
          className="min-h-10"
        />
        <LinesField
          label="Never if written by"
          name="exclude_authors"
          optional
          hint="Name your agent, so that it does not wake itself."
          className="min-h-10"
        />
      </div>
      {!chat && (
        <TextField
          label="Prompt"
          name="prompt"
          optional
          multiline
          hint="Goes into every payload, for the agent that is woken."
          className="min-h-10"
        />
      )}
      <HeaderFields webhook={webhook} />
    </Form>
  );
}
