"use client";

import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { problemWith } from "@/components/api/failure";
import { useTRPC } from "@/components/api/trpc";
import { buttonClass } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Field } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import type { AppSummary } from "@/server/apps/app.types";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { isAtLeast } from "@/server/accounts/organizations/roles";
import { addressOf, counted } from "./app-wording";

export function AppList({ organization, apps }: { organization: MyOrganization; apps: AppSummary[] }): ReactNode {
  const { organizationId, role } = organization;
  const router = useRouter();
  const create = useMutation(
    useTRPC().apps.create.mutationOptions({ onSuccess: (app) => router.push(addressOf(app)) }),
  );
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
                  <Link
                    href={addressOf(app)}
                    prefetch={false}
                    aria-label={`Open ${app.name}`}
                    className={buttonClass({ variant: "secondary", size: "sm" })}
                  >
                    Open
                  </Link>
                }
              >
                {counted(app.rooms, "room")} · {counted(app.tokensThisMonth, "token")} this month
              </Row>
            ))}
          </ul>
        )}
      </Setting>
      {isAtLeast(role, "admin") && (
        <Setting title="New app" about="Its model use is charged to you, within a monthly budget.">
          <ActionForm
            verb="Create app"
            action={create}
            onSubmit={(values) => create.mutate({ organizationId, name: textOf(values, "name") })}
          >
            <Field label="App name" error={problemWith(create.error, "name")}>
              {(control) => <Input {...control} name="name" required autoComplete="off" />}
            </Field>
          </ActionForm>
        </Setting>
      )}
    </>
  );
}
