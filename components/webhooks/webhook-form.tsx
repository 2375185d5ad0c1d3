import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { z } from "zod";
import { CodesField, LinesField, SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Choice } from "@/components/ui/choice";
import { optionsOf } from "@/components/ui/input";
import { EVENT_TYPES } from "@/server/webhooks/event-types";
import { createWebhookRequest } from "@/server/webhooks/webhook.inputs";
import type { WebhookView } from "@/server/webhooks/webhook.types";
import { CHAT_ADDRESSES, EVENT_WORDING, FORMAT_NAMES } from "./wording";

export type FilledFields = z.output<typeof createWebhookRequest>;

interface WebhookFormProps {
  /** The endpoint to edit. Without one, the form adds. */
  webhook?: WebhookView;
  save: (fields: FilledFields) => Promise<unknown>;
  onClose: () => void;
}

const schema = createWebhookRequest.extend({
  headers: z
    .array(z.string().includes(":", "must have each header as Name: value"))
    .transform((lines) => Object.fromEntries(lines.map((line) => line.split(/\s*:\s*(.*)/, 2) as [string, string])))
    .pipe(createWebhookRequest.shape.headers.unwrap())
    .optional(),
});

export function WebhookForm({ webhook, save, onClose }: WebhookFormProps): ReactNode {
  const { url = "", events = [EVENT_TYPES[0]], mentions = [], exclude_authors = [], prompt } = webhook ?? {};
  const format = webhook?.format ?? "json";
  const storedNames = webhook?.header_names.join(", ");
  const form = useForm({
    schema,
    initial: { url, format, events, mentions, exclude_authors, prompt: prompt ?? "", headers: [], dropsHeaders: false },
    toInput: ({ headers, dropsHeaders, ...values }) => ({
      ...values,
      prompt: values.prompt || null,
      headers: headers.length > 0 || dropsHeaders ? headers : undefined,
    }),
    send: (fields) => save(fields),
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
            ? "Left as it is, it keeps its hidden parts. Another host gets none of the stored headers."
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
      <LinesField
        label="Headers"
        name="headers"
        optional
        hint={
          storedNames ? "What you enter replaces all the stored ones." : "One a line. Values are never shown again."
        }
        spellCheck={false}
        placeholder="Authorization: Bearer …"
        className="min-h-10 font-mono"
      />
      {storedNames && (
        <Choice
          type="checkbox"
          {...form.fields.register("dropsHeaders")}
          label="Remove what is stored"
          about={storedNames}
        />
      )}
    </Form>
  );
}
