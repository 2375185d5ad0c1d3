import type { ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { problemWith } from "@/components/api/failure";
import { usePageAction } from "@/components/api/use-page-action";
import { Choice, ChoiceGroup } from "@/components/ui/choice";
import { CommandBox } from "@/components/ui/command-box";
import { Field } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Input, Select } from "@/components/ui/input";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { isAtLeast, ROLE_FOR, SCOPES, type Scope } from "@/server/accounts/organizations/roles";
import { SCOPE_WORDING } from "./scope-wording";

const LIFETIMES = { "In 7 days": 7, "In 30 days": 30, "In 90 days": 90, "In a year": 365, Never: "" };
const USUAL_SCOPES: Scope[] = ["msg:read", "msg:write"];

/** With `msg:write` the command runs as it stands. The others need a room's id. */
function CurlExample({ token, scopes }: { token: string; scopes: Scope[] }): ReactNode {
  const { label, path, rest } =
    SCOPE_WORDING[scopes.includes("msg:write") ? "msg:write" : (scopes[0] ?? "msg:read")].example;
  const lines = [`curl -s '${location.origin}${path}'`, `-H 'Authorization: Bearer ${token}'`, rest];
  const command = lines.filter(Boolean).join(" \\\n  ");
  return <CommandBox label={label} command={command} />;
}

export function NewToken({ organization, revokedId }: { organization: MyOrganization; revokedId?: string }): ReactNode {
  const { organizationId, role } = organization;
  const create = usePageAction(async ({ organizations }, values: FormData) => {
    const scopes = values.getAll("scopes") as Scope[];
    const [name, expiresInDays] = [textOf(values, "name"), Number(values.get("days")) || null];
    return { scopes, ...(await organizations.tokens.create.mutate({ organizationId, name, scopes, expiresInDays })) };
  });

  return (
    <Setting title="New token" about="A token lets a script or an agent act as you here. It never exceeds your role.">
      <ActionForm
        verb="Create token"
        action={create}
        onSubmit={(values, form) => create.mutate(values, { onSuccess: () => form.reset() })}
      >
        <div className="grid gap-4 sm:grid-cols-[minmax(0,1fr)_9rem]">
          <Field label="Token name" error={problemWith(create.error, "name")}>
            {(control) => <Input {...control} name="name" required autoComplete="off" placeholder="What will use it" />}
          </Field>
          <Field label="Expires">
            {(control) => (
              <Select {...control} name="days" defaultValue={90}>
                {Object.entries(LIFETIMES).map(([label, days]) => (
                  <option key={label} value={days}>
                    {label}
                  </option>
                ))}
              </Select>
            )}
          </Field>
        </div>
        <ChoiceGroup legend="Scopes" error={problemWith(create.error, "scopes")}>
          {SCOPES.map((scope) => (
            <Choice
              key={scope}
              type="checkbox"
              name="scopes"
              value={scope}
              defaultChecked={USUAL_SCOPES.includes(scope)}
              disabled={!isAtLeast(role, ROLE_FOR[scope])}
              label={<code className="text-[0.8125rem]">{scope}</code>}
              about={SCOPE_WORDING[scope].about}
            />
          ))}
        </ChoiceGroup>
      </ActionForm>
      {create.data && create.data.tokenId !== revokedId && (
        <>
          <ShownOnce label="Access token" secret={create.data.token}>
            Send it in the header <code>Authorization: Bearer …</code>
          </ShownOnce>
          <CurlExample token={create.data.token} scopes={create.data.scopes} />
        </>
      )}
    </Setting>
  );
}
