"use client";

import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { useKept } from "@/components/ui/use-kept";
import { founderInput, operatorAppInput } from "@/server/operator/operator.inputs";

const PAIR = "grid gap-4 sm:grid-cols-2";

export function NewAccount(): ReactNode {
  const { operator } = useTRPCClient();
  const [made, setMade] = useKept<{ password: string; token: string }>("operator's new account");
  const form = useForm({
    schema: founderInput,
    initial: { email: "", org: "" },
    send: (input) => operator.createUser.mutate(input),
    onSaved: setMade,
    afterwards: "clear",
  });
  return (
    <Setting title="A new account" about="It owns a new organization, and is made even where sign-up is closed.">
      <Form form={form} verb="Create account">
        <div className={PAIR}>
          <TextField label="E-mail" name="email" type="email" autoComplete="off" />
          <TextField label="Organization" name="org" autoComplete="off" />
        </div>
      </Form>
      {made && (
        <>
          <ShownOnce label="Password" secret={made.password}>
            Its owner can change it under Account.
          </ShownOnce>
          <ShownOnce label="Access token" secret={made.token}>
            It has every scope, and does not expire.
          </ShownOnce>
        </>
      )}
    </Setting>
  );
}

export function NewApp(): ReactNode {
  const { operator } = useTRPCClient();
  const [made, setMade] = useKept<{ key: string }>("operator's new app");
  const form = useForm({
    schema: operatorAppInput,
    initial: { email: "", name: "" },
    send: (input) => operator.createApp.mutate(input),
    onSaved: setMade,
    afterwards: "clear",
  });
  return (
    <Setting title="A new app" about="It runs on the server’s model, in an organization that the account manages.">
      <Form form={form} verb="Create app">
        <div className={PAIR}>
          <TextField
            label="Charged to"
            name="email"
            type="email"
            autoComplete="off"
            placeholder="An account’s address"
          />
          <TextField label="App’s name" name="name" autoComplete="off" />
        </div>
      </Form>
      {made && (
        <ShownOnce label="App key" secret={made.key}>
          It has both scopes.
        </ShownOnce>
      )}
    </Setting>
  );
}
