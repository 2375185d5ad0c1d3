"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { failureOf } from "@/components/api/failure";
import { useTRPCClient } from "@/components/api/trpc";
import { LinesField, SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { NumberField } from "@/components/form/number-field";
import { useForm } from "@/components/form/use-form";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import { useKept } from "@/components/ui/use-kept";
import type { AppView } from "@/server/apps/app.types";
import { openRoomRequest, type OpenRoomRequest } from "@/server/apps/hosted-requests.types";
import type { AgentView } from "@/server/apps/hosted.types";
import { addressOf } from "./app-wording";
import { EXAMPLES, LEASE, type BriefedSide, type Example, type MandatedSide } from "./examples";

const REFS = ["first", "second"];

function BriefFields({ at, side, agents }: { at: string; side: BriefedSide; agents: AgentView[] }): ReactNode {
  const templates = agents.some(({ key }) => key === side.template.key) ? agents : [side.template, ...agents];
  return (
    <>
      <SelectField label="Template" name={`${at}.agent`} options={templates.map(({ key, name }) => [key, name])} />
      <TextField label="Private brief" name={`${at}.brief`} multiline fieldClassName="grow" className="grow" />
      <LinesField
        label="Secrets"
        name={`${at}.secrets`}
        optional
        hint="One on each line. Kept out of the talks."
        className="min-h-10"
      />
    </>
  );
}

function MandateFields({ at, side }: { at: string; side: MandatedSide }): ReactNode {
  return Object.entries(side.mandate).map(([key, { want, scores }]) =>
    scores ? (
      <p key={key} className="text-muted text-xs">
        For the {key}, best first: {Object.keys(scores).join(", ")}.
      </p>
    ) : (
      <div key={key} className="grid grid-cols-2 gap-3">
        <NumberField label={`Hoped-for ${key}`} name={`${at}.mandate.${key}.target`} />
        <NumberField label={`${want === "low" ? "Highest" : "Lowest"} ${key}`} name={`${at}.mandate.${key}.limit`} />
      </div>
    ),
  );
}

function requestFor({ goal, terms, sides }: Example): OpenRoomRequest {
  return {
    goal,
    terms,
    sides: sides.map((side, position) => ({
      ref: REFS[position] ?? "",
      ...("mandate" in side
        ? side
        : { name: side.name, agent: side.template.key, brief: side.brief, secrets: side.secrets }),
    })),
    metadata: { playground: true },
  };
}

/** If the app already has a template under that key, the save is refused and its template is used. */
function unlessStale(error: unknown): void {
  if (failureOf(error).reason !== "stale_template") throw error;
}

interface PlaygroundProps {
  app: AppView;
  agents: AgentView[];
}

function ExampleForm({ app, agents, example }: PlaygroundProps & { example: Example }): ReactNode {
  const { appId } = app;
  const [{ hosted }, router] = [useTRPCClient(), useRouter()];
  const form = useForm({
    schema: openRoomRequest,
    initial: requestFor(example),
    async send(request, idempotencyKey) {
      for (const { template } of example.sides.filter((side) => "template" in side)) {
        if (request.sides.some(({ agent }) => agent === template.key))
          await hosted.agents.save.mutate({ appId, ...template, replaces: null }).catch(unlessStale);
      }
      return hosted.open.mutate({ appId, ...request, idempotencyKey });
    },
    afterwards: "leave",
    keptAs: `playground ${appId} ${example.title}`,
    keepsSent: true,
    onSaved: ({ id }) => router.push(addressOf(app, `/rooms/${id}`)),
  });

  return (
    <Form form={form} verb="Open the room">
      <TextField label="Goal" name="goal" multiline hint="Both sides read it." className="min-h-10" />
      <div className="grid gap-4 sm:grid-cols-2">
        {example.sides.map((side, position) => (
          <fieldset key={side.name} className="bg-well/60 flex min-w-0 flex-col gap-3 rounded-xl border p-4">
            <legend className="eyebrow px-1.5">The {REFS[position]} side</legend>
            <TextField label="Name" name={`sides.${position}.name`} />
            {"mandate" in side ? (
              <MandateFields at={`sides.${position}`} side={side} />
            ) : (
              <BriefFields at={`sides.${position}`} side={side} agents={agents} />
            )}
          </fieldset>
        ))}
      </div>
    </Form>
  );
}

export function Playground({ app, agents }: PlaygroundProps): ReactNode {
  const hasModel = Boolean(app.ownModel ?? app.serverModel);
  const [picked, pick] = useKept<Example>(`example ${app.appId}`);
  const example = picked ?? (hasModel ? EXAMPLES[0] : LEASE);
  return (
    <Setting
      title="Playground"
      about="Open a room as your app would, and sit in both seats as your users would. It uses the app’s model and budget."
    >
      {!hasModel && (
        <Notice tone="caution" title="The app has no model yet.">
          <Link href={addressOf(app, "/settings")} className="underline">
            Choose a model
          </Link>{" "}
          for agents that follow a brief. Those with a mandate need none.
        </Notice>
      )}
      <Field label="Example">
        {(control) => (
          <Select
            {...control}
            options={EXAMPLES.map((each, index) => [index, each.title])}
            value={EXAMPLES.indexOf(example)}
            onChange={(index) => pick(EXAMPLES[index])}
          />
        )}
      </Field>
      <ExampleForm key={example.title} {...{ app, agents, example }} />
    </Setting>
  );
}
