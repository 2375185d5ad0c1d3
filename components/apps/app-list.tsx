"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { countOf } from "@/components/room/room-wording";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { nameInput } from "@/server/accounts/organizations/organization.inputs";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { isAtLeast } from "@/server/accounts/organizations/roles";
import type { AppSummary } from "@/server/apps/app.types";
import { addressOf } from "./app-wording";

export function AppList({ organization, apps }: { organization: MyOrganization; apps: AppSummary[] }): ReactNode {
  const { organizationId, role } = organization;
  const [api, router] = [useTRPCClient(), useRouter()];
  const form = useForm({
    schema: nameInput,
    initial: { name: "" },
    send: ({ name }, idempotencyKey) => api.apps.create.mutate({ organizationId, name, idempotencyKey }),
    onSaved: (app) => router.push(addressOf(app)),
    afterwards: "leave",
  });
  return (
    <>
      <Setting
        title="Apps"
        about="An app opens a room with a goal and two private briefs. Parlour runs an agent for each side, until both sides approve."
      >
        {apps.length === 0 ? (
          <EmptyState title="No apps yet" className="py-6">
            An admin or an owner can make one, and try it in the playground before writing any code.
          </EmptyState>
        ) : (
          <ul className="divide-y">
            {apps.map((app) => (
              <Row
                key={app.appId}
                label={app.name}
                controls={
                  <ButtonLink href={addressOf(app)} aria-label={`Open ${app.name}`} variant="secondary" size="sm">
                    Open
                  </ButtonLink>
                }
              >
                {countOf(app.rooms, "room")} · {countOf(app.tokensThisMonth, "token")} this month
              </Row>
            ))}
          </ul>
        )}
      </Setting>
      {isAtLeast(role, "admin") && (
        <Setting title="New app" about="Its model use is charged to you, within a monthly budget.">
          <Form form={form} verb="Create app">
            <TextField label="App name" name="name" autoComplete="off" />
          </Form>
        </Setting>
      )}
    </>
  );
}
