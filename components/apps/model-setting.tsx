"use client";

import { useState, type ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { problemWith } from "@/components/api/failure";
import { FormFailure } from "@/components/api/failure-notice";
import { usePageAction } from "@/components/api/use-page-action";
import { Button } from "@/components/ui/button";
import { Choice } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import type { AppView, ModelInput } from "@/server/apps/app.types";
import { ANTHROPIC_URL, CONTEXT_TOKENS, type ModelSettings } from "@/server/platform/model-settings";

type Source = ModelSettings["provider"] | "server";

function modelIn(values: FormData): ModelInput {
  const provider = textOf(values, "source") as Source;
  if (provider === "server") return null;
  const [baseUrl, name] = [textOf(values, "baseUrl").trim(), textOf(values, "name")];
  const contextTokens = Number(textOf(values, "contextTokens"));
  return { provider, baseUrl, name, contextTokens, apiKey: textOf(values, "apiKey") || undefined };
}

function OwnModelFields({
  source,
  own,
  error,
}: {
  source: Source;
  own: AppView["ownModel"];
  error: unknown;
}): ReactNode {
  const baseUrl = own?.baseUrl ?? (source === "anthropic" ? ANTHROPIC_URL : "");
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Field label="Base URL" error={problemWith(error, "model.baseUrl")}>
        {(control) => (
          <Input
            {...control}
            name="baseUrl"
            type="url"
            required
            defaultValue={baseUrl}
            placeholder="https://api.openai.com/v1"
          />
        )}
      </Field>
      <Field label="Model name" error={problemWith(error, "model.name")}>
        {(control) => <Input {...control} name="name" required autoComplete="off" defaultValue={own?.name} />}
      </Field>
      <Field
        label="API key"
        optional
        hint={
          own?.hasKey
            ? "Left empty, the stored key is kept, unless the URL changes."
            : "Stored encrypted, and never shown."
        }
        error={problemWith(error, "model.apiKey")}
      >
        {(control) => <Input {...control} name="apiKey" type="password" autoComplete="new-password" />}
      </Field>
      <Field
        label="Context window"
        hint="In tokens. Old messages give way to it."
        error={problemWith(error, "model.contextTokens")}
      >
        {(control) => (
          <Input
            {...control}
            name="contextTokens"
            type="number"
            required
            defaultValue={own?.contextTokens ?? CONTEXT_TOKENS.usual}
          />
        )}
      </Field>
    </div>
  );
}

export function ModelSetting({ app: { appId, ownModel, serverModel } }: { app: AppView }): ReactNode {
  const [source, setSource] = useState<Source>(ownModel?.provider ?? (serverModel ? "server" : "openai-compatible"));
  const save = usePageAction(({ apps }, model: ModelInput) => apps.setModel.mutate({ appId, model }));
  const test = usePageAction(({ apps }, model: ModelInput) => apps.testModel.mutate({ appId, model }));
  const sources: [Source, string, string][] = [
    ["server", "The server’s model", serverModel ?? "The server has none."],
    ["openai-compatible", "OpenAI-compatible", "OpenAI, OpenRouter, Ollama, llama.cpp"],
    ["anthropic", "Anthropic", "Claude, with your key"],
  ];

  function forget(): void {
    save.reset();
    test.reset();
  }

  return (
    <Setting
      title="Model"
      about="Both sides’ briefs are sent to it, each in its own calls. Open rooms switch at their next turn."
    >
      <div onChange={forget}>
        <ActionForm
          verb="Save model"
          action={save}
          done={save.isSuccess && "Saved."}
          onSubmit={(values) => save.mutate(modelIn(values))}
        >
          <fieldset className="grid gap-3 sm:grid-cols-3">
            <legend className="sr-only">Provider</legend>
            {sources.map(([value, label, about]) => (
              <Choice
                key={value}
                type="radio"
                name="source"
                value={value}
                checked={value === source}
                onChange={() => setSource(value)}
                label={label}
                about={about}
              />
            ))}
          </fieldset>
          {source !== "server" && (
            <OwnModelFields
              key={source}
              source={source}
              own={ownModel?.provider === source ? ownModel : null}
              error={save.error ?? test.error}
            />
          )}
          <Button
            variant="secondary"
            className="self-start"
            busy={test.isPending}
            onClick={({ currentTarget: { form } }) =>
              form?.reportValidity() && test.mutate(modelIn(new FormData(form)))
            }
          >
            Test connection
          </Button>
          {test.data && <Notice tone={test.data.works ? "good" : "danger"}>{test.data.message}</Notice>}
          <FormFailure error={test.error} />
        </ActionForm>
      </div>
    </Setting>
  );
}
