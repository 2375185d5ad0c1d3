import type { ReactNode } from "react";
import { useFormContext, useWatch } from "react-hook-form";
import { z } from "zod";
import { LinesField } from "@/components/form/fields";
import { Choice } from "@/components/ui/choice";
import { Notice } from "@/components/ui/notice";
import { createWebhookRequest } from "@/server/webhooks/webhook.inputs";
import type { WebhookView } from "@/server/webhooks/webhook.types";

export const headerLines = z
  .array(z.string().includes(":", "must have each header as Name: value"))
  .transform((lines) => Object.fromEntries(lines.map((line) => line.split(/\s*:\s*(.*)/, 2) as [string, string])))
  .pipe(createWebhookRequest.shape.headers.unwrap())
  .optional();

export const NO_HEADERS = { headers: [] as string[], dropsHeaders: false };

/** Returns undefined when no headers were entered, which tells the server to keep the stored ones. */
export const headersToSend = ({ headers, dropsHeaders }: typeof NO_HEADERS): string[] | undefined =>
  headers.length > 0 || dropsHeaders ? headers : undefined;

/** For a form that has `url` and the fields of `NO_HEADERS`. */
export function HeaderFields({ webhook }: { webhook?: WebhookView | null }): ReactNode {
  const { register } = useFormContext();
  const [url, headers] = useWatch({ name: ["url", "headers"] }) as [string, string[]];
  const storedNames = webhook?.header_names.join(", ");
  const moves = webhook && URL.canParse(url) && new URL(url).origin !== new URL(webhook.url).origin;
  return (
    <>
      <LinesField
        label="Headers"
        name="headers"
        optional
        hint={
          storedNames
            ? "Left empty, the stored ones stay. What you enter replaces them all."
            : "One a line. Values are never shown again."
        }
        spellCheck={false}
        placeholder="Authorization: Bearer …"
        className="min-h-10 font-mono"
      />
      {storedNames && !moves && (
        <Choice type="checkbox" {...register("dropsHeaders")} label="Remove what is stored" about={storedNames} />
      )}
      {storedNames && moves && headers.length === 0 && (
        <Notice tone="caution">
          Stored headers are never sent to another host. Enter {storedNames} again, or they are removed.
        </Notice>
      )}
    </>
  );
}
