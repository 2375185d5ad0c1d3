"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { LinesField, SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import type { AppView } from "@/server/apps/app.types";
import { openRoomRequest, type OpenRoomRequest } from "@/server/apps/hosted-requests.types";
import type { AgentView } from "@/server/apps/hosted.types";
import { addressOf } from "./app-wording";
import { EXAMPLES, type ExampleSide } from "./examples";

const REFS = ["first", "second"];

function SideFields({
  side,
  position,
  agents,
}: {
  side: ExampleSide;
  position: number;
  agents: AgentView[];
}): ReactNode {
  const at = `sides.${position}`;
  const templates = agents.some(({ key }) => key === side.template.key) ? agents : [side.template, ...agents];
  return (
    <fieldset className="bg-well/60 flex min-w-0 flex-col gap-3 rounded-xl border p-4">
      <legend className="eyebrow px-1.5">The {REFS[position]} side</legend>
      <TextField label="Name" name={`${at}.name`} />
      <SelectField label="Template" name={`${at}.agent`} options={templates.map(({ key, name }) => [key, name])} />
      <TextField label="Private brief" name={`${at}.brief`} multiline fieldClassName="grow" className="grow" />
      <LinesField
        label="Secrets"
        name={`${at}.secrets`}
        optional
        hint="One on each line. Kept out of the talks."
        className="min-h-10"
      />
    </fieldset>
  );
}

function requestFor({ goal, sides }: (typeof EXAMPLES)[number]): OpenRoomRequest {
  return {
    goal,
    sides: sides.map(({ name, brief, secrets, template }, position) => ({
      ref: REFS[position] ?? "",
      agent: template.key,
      name,
      brief,
      secrets,
    })),
    metadata: { playground: true },
  };
}

export function Playground({ app, agents }: { app: AppView; agents: AgentView[] }): ReactNode {
  const { appId } = app;
  const [{ hosted }, router] = [useTRPCClient(), useRouter()];
  const [example, setExample] = useState(EXAMPLES[0]);
  const form = useForm({
    schema: openRoomRequest,
    initial: requestFor(example),
    async send(request, idempotencyKey) {
      for (const { template } of example.sides) {
        const isMissing = !agents.some(({ key }) => key === template.key);
        const isNamed = request.sides.some(({ agent }) => agent === template.key);
        if (isMissing && isNamed) await hosted.agents.save.mutate({ appId, ...template });
      }
      return hosted.open.mutate({ appId, ...request, idempotencyKey });
    },
    afterwards: "leave",
    onSaved: ({ id }) => router.push(addressOf(app, `/rooms/${id}`)),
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
      <Form form={form} verb="Open the room">
        <SelectField
          label="Example"
          name="example"
          options={EXAMPLES.map((each, index) => [index, each.title])}
          value={EXAMPLES.indexOf(example)}
          onChange={(index) => {
            const chosen = EXAMPLES[index] ?? example;
            setExample(chosen);
            form.fields.reset(requestFor(chosen));
          }}
        />
        <TextField label="Goal" name="goal" multiline hint="Both agents read it." className="min-h-10" />
        <div className="grid gap-4 sm:grid-cols-2">
          {example.sides.map((side, position) => (
            <SideFields key={position} side={side} position={position} agents={agents} />
          ))}
        </div>
      </Form>
    </Setting>
  );
}
