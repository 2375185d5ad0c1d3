"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { usePageApi } from "@/components/api/use-page-api";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { NumberField } from "@/components/form/number-field";
import { useForm } from "@/components/form/use-form";
import { Button } from "@/components/ui/button";
import { RadioChoices } from "@/components/ui/choice";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import { modelInput, type AppView, type ModelInput } from "@/server/apps/app.types";
import { ANSWER_TOKENS, ANTHROPIC_URL, CONTEXT_TOKENS, type ModelSettings } from "@/server/platform/model-settings";

const SLOWEST_MODEL_MS = 600_000;

type Source = ModelSettings["provider"] | "server";

/** What the fields start with for a source: the stored model, if it is from there. */
function fieldsFor(source: Source, stored: AppView["ownModel"]): { model: Omit<NonNullable<ModelInput>, "provider"> } {
  const blank = {
    baseUrl: source === "anthropic" ? ANTHROPIC_URL : "",
    name: "",
    contextTokens: CONTEXT_TOKENS.usual,
    answerTokens: ANSWER_TOKENS.usual,
  };
  const { baseUrl, name, contextTokens, answerTokens } = stored?.provider === source ? stored : blank;
  return { model: { baseUrl, name, contextTokens, answerTokens, apiKey: "" } };
}

export function ModelSetting({ app: { appId, ownModel, serverModel } }: { app: AppView }): ReactNode {
  const [source, setSource] = useState<Source>(ownModel?.provider ?? (serverModel ? "server" : "openai-compatible"));
  const [typed] = useState(() => new Map<Source, ReturnType<typeof fieldsFor>>());
  const { apps } = usePageApi();
  const test = useMutation({
    mutationFn: (model: ModelInput) =>
      apps.testModel.mutate({ appId, model }, { signal: AbortSignal.timeout(SLOWEST_MODEL_MS) }),
  });
  const sources = {
    server: { label: "The server’s model", about: serverModel ?? "The server has none." },
    "openai-compatible": { label: "OpenAI-compatible", about: "OpenAI, OpenRouter, Ollama, llama.cpp" },
    anthropic: { label: "Anthropic", about: "Claude, with your key" },
  };

  const form = useForm({
    schema: modelInput,
    initial: fieldsFor(source, ownModel),
    toInput: ({ model }) => ({
      model: source === "server" ? null : { ...model, provider: source, apiKey: model.apiKey || undefined },
    }),
    send: ({ model }) => apps.setModel.mutate({ appId, model }),
  });
  const testFields = form.fields.handleSubmit(({ model }) =>
    test.mutate(model, { onSettled: (_, error) => form.showRefusal(error) }),
  );
  const keepsKey = ownModel?.provider === source && ownModel.hasKey;

  function choose(chosen: Source): void {
    typed.set(source, structuredClone(form.fields.getValues()));
    setSource(chosen);
    form.fields.reset(typed.get(chosen) ?? fieldsFor(chosen, ownModel));
  }

  return (
    <Setting
      title="Model"
      about="Both sides’ briefs are sent to it, each in its own calls. Open rooms switch at their next turn."
    >
      <Form form={form} verb="Save model" saved="Saved." onChangeCapture={test.reset}>
        <fieldset className="grid gap-3 sm:grid-cols-3">
          <legend className="sr-only">Provider</legend>
          <RadioChoices name="source" choices={sources} value={source} onChange={choose} />
        </fieldset>
        {source !== "server" && (
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField label="Base URL" name="model.baseUrl" type="url" placeholder="https://api.openai.com/v1" />
            <TextField label="Model name" name="model.name" autoComplete="off" />
            <TextField
              label="API key"
              name="model.apiKey"
              optional
              type="password"
              autoComplete="new-password"
              hint={
                keepsKey
                  ? "Left empty, the stored key is kept, unless the URL changes."
                  : "Stored encrypted, and never shown."
              }
            />
            <NumberField
              label="Context window"
              name="model.contextTokens"
              hint="In tokens. Old messages give way to it."
            />
            <NumberField label="Longest answer" name="model.answerTokens" hint="In tokens, thinking included." />
          </div>
        )}
        <Button variant="secondary" className="self-start" busy={test.isPending} onClick={() => void testFields()}>
          Test connection
        </Button>
        {test.data && <Notice tone={test.data.works ? "good" : "danger"}>{test.data.message}</Notice>}
      </Form>
    </Setting>
  );
}
