import type { ReactNode } from "react";
import { usePageApi } from "@/components/api/use-page-api";
import { CodesField, SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { CommandBox } from "@/components/ui/command-box";
import type { Option } from "@/components/ui/input";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { useIssued } from "@/components/ui/use-issued";
import { tokenInput } from "@/server/accounts/organizations/organization.inputs";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { SCOPES, type Scope } from "@/server/accounts/organizations/roles";
import { SCOPE_WORDING } from "./scope-wording";

const LIFETIMES: Option<number | null>[] = [
  [7, "In 7 days"],
  [30, "In 30 days"],
  [90, "In 90 days"],
  [365, "In a year"],
  [null, "Never"],
];
const USUAL_SCOPES: Scope[] = ["msg:read", "msg:write"];

/** A first command for a new token. The one for `msg:write` is preferred, since it needs no room's id. */
function CurlExample({ token, scopes }: { token: string; scopes: Scope[] }): ReactNode {
  const { label, path, rest } =
    SCOPE_WORDING[scopes.includes("msg:write") ? "msg:write" : (scopes[0] ?? "msg:read")].example;
  const lines = [`curl -s '${location.origin}${path}'`, `-H 'Authorization: Bearer ${token}'`, rest];
  const command = lines.filter(Boolean).join(" \\\n  ");
  return <CommandBox label={label} command={command} />;
}

export function NewToken({ organization, liveIds }: { organization: MyOrganization; liveIds: string[] }): ReactNode {
  const { organizationId } = organization;
  const { organizations } = usePageApi();
  const [issued, show] = useIssued<{ token: string; scopes: Scope[] }>(`token ${organizationId}`, liveIds);
  const form = useForm({
    schema: tokenInput,
    initial: { name: "", scopes: USUAL_SCOPES, expiresInDays: 90 },
    toInput: (values) => ({ ...values, organizationId }),
    async send(input, idempotencyKey) {
      const { tokenId, token } = await organizations.tokens.create.mutate({ ...input, idempotencyKey });
      show(tokenId, { token, scopes: input.scopes });
    },
    afterwards: "clear",
  });

  return (
    <Setting title="New token" about="A token lets a script or an agent act as you here. It never exceeds your role.">
      <Form form={form} verb="Create token">
        <div className="grid gap-4 sm:grid-cols-[minmax(0,1fr)_9rem]">
          <TextField label="Token name" name="name" autoComplete="off" placeholder="What will use it" />
          <SelectField label="Expires" name="expiresInDays" options={LIFETIMES} />
        </div>
        <CodesField label="Scopes" name="scopes" codes={SCOPES} about={(scope) => SCOPE_WORDING[scope].about} />
      </Form>
      {issued && (
        <>
          <ShownOnce label="Access token" secret={issued.token}>
            Send it in the header <code>Authorization: Bearer …</code>
          </ShownOnce>
          <CurlExample {...issued} />
        </>
      )}
    </Setting>
  );
}
