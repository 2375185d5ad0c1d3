"use client";

import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useRef, useState, type ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { attemptAt, type Attempt } from "@/components/api/attempt";
import { failureOf } from "@/components/api/failure";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { Field } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Input, Select, Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import type { AppView } from "@/server/apps/app.types";
import type { OpenRoomRequest } from "@/server/apps/hosted-requests.types";
import type { AgentView } from "@/server/apps/hosted.types";
import { addressOf } from "./app-wording";
import { EXAMPLES, type ExampleSide } from "./examples";

const REFS = ["first", "second"];

function SideFields({ side, place, agents }: { side: ExampleSide; place: string; agents: AgentView[] }): ReactNode {
  const templates = agents.some(({ key }) => key === side.template.key) ? agents : [side.template, ...agents];
  return (
    <fieldset className="bg-well/60 flex min-w-0 flex-col gap-3 rounded-xl border p-4">
      <legend className="eyebrow px-1.5">The {place} side</legend>
      <Field label="Name">
        {(control) => <Input {...control} name={`${place}.name`} required defaultValue={side.name} />}
      </Field>
      <Field label="Template">
        {(control) => (
          <Select {...control} name={`${place}.agent`} defaultValue={side.template.key}>
            {templates.map(({ key, name }) => (
              <option key={key} value={key}>
                {name}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <Field label="Private brief" className="grow">
        {(control) => (
          <Textarea {...control} name={`${place}.brief`} required defaultValue={side.brief} className="grow" />
        )}
      </Field>
      <Field label="Secrets" optional hint="One on each line. Kept out of the talks.">
        {(control) => (
          <Textarea
            {...control}
            name={`${place}.secrets`}
            defaultValue={side.secrets.join("\n")}
            className="min-h-10"
          />
        )}
      </Field>
    </fieldset>
  );
}

function requestIn(values: FormData): OpenRoomRequest {
  const sides = REFS.map((ref) => ({
    ref,
    name: textOf(values, `${ref}.name`),
    agent: textOf(values, `${ref}.agent`),
    brief: textOf(values, `${ref}.brief`),
    secrets: textOf(values, `${ref}.secrets`).match(/\S.*/g),
  }));
  return { goal: textOf(values, "goal"), sides, metadata: { playground: true } };
}

export function Playground({ app, agents }: { app: AppView; agents: AgentView[] }): ReactNode {
  const { appId } = app;
  const [{ hosted }, router] = [useTRPCClient(), useRouter()];
  const [example, setExample] = useState(EXAMPLES[0]);
  const attempt = useRef<Attempt>(null);
  const open = useMutation({
    async mutationFn(request: OpenRoomRequest) {
      for (const { template } of example.sides) {
        const isMissing = !agents.some(({ key }) => key === template.key);
        const isNamed = request.sides.some(({ agent }) => agent === template.key);
        if (isMissing && isNamed) await hosted.agents.save.mutate({ appId, ...template });
      }
      attempt.current = attemptAt(request, attempt.current);
      return hosted.open.mutate({ appId, ...request, idempotencyKey: attempt.current.key });
    },
    onSuccess: ({ id }) => router.push(addressOf(app, `/rooms/${id}`)),
  });

  return (
    <Setting
      title="Playground"
      about="Open a room as your app would, watch the agents talk, and decide for both sides. It uses the app’s model and budget."
    >
      {!app.ownModel && !app.serverModel && (
        <Notice tone="caution" title="The app has no model yet.">
          <Link href={addressOf(app, "/settings")} className="underline">
            Choose a model
          </Link>{" "}
          before you open a room.
        </Notice>
      )}
      <ActionForm verb="Open the room" action={open} onSubmit={(values) => open.mutate(requestIn(values))}>
        <Field label="Example">
          {(control) => (
            <Select {...control} onChange={({ target }) => setExample(EXAMPLES[target.selectedIndex] ?? EXAMPLES[0])}>
              {EXAMPLES.map(({ title }) => (
                <option key={title}>{title}</option>
              ))}
            </Select>
          )}
        </Field>
        <div key={example.title} className="flex flex-col gap-4">
          <Field label="Goal" hint="Both agents read it.">
            {(control) => (
              <Textarea {...control} name="goal" required defaultValue={example.goal} className="min-h-10" />
            )}
          </Field>
          <div className="grid gap-4 sm:grid-cols-2">
            {example.sides.map((side, position) => (
              <SideFields key={side.name} side={side} place={REFS[position] ?? ""} agents={agents} />
            ))}
          </div>
        </div>
        {failureOf(open.error).field && <FailureNotice error={open.error} />}
      </ActionForm>
    </Setting>
  );
}
