"use client";

import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { usePageAction } from "@/components/api/use-page-action";
import { SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Badge } from "@/components/ui/badge";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { RelativeTime } from "@/components/ui/time";
import { ORGANIZATION_LIMITS } from "@/server/accounts/organizations/limits";
import { invitationInput, type InvitationInput } from "@/server/accounts/organizations/organization.inputs";
import type { InvitationView, MyOrganization } from "@/server/accounts/organizations/organization.types";
import { mayManage, rolesManagedBy } from "@/server/accounts/organizations/roles";
import { ROLE_WORDING } from "./role-wording";

interface InvitationsProps {
  organization: MyOrganization;
  invitations: InvitationView[];
}

export function Invitations({ organization, invitations }: InvitationsProps): ReactNode {
  const { organizationId } = organization;
  const roles = rolesManagedBy(organization.role);
  const invite = usePageAction(({ organizations }, input: InvitationInput) =>
    organizations.invitations.create.mutate(input),
  );
  const form = useForm({
    schema: invitationInput,
    initial: { note: "", role: roles[0] },
    toInput: ({ note, role }) => ({ organizationId, role, note: note.trim() || undefined }),
    send: (input) => invite.mutateAsync(input),
    afterwards: "clear",
  });
  const withdraw = usePageAction(({ organizations }, invitationId: string) =>
    organizations.invitations.withdraw.mutate({ organizationId, invitationId }),
  );

  return (
    <Setting
      title="Invitations"
      about={`A link lets one person join, within ${ORGANIZATION_LIMITS.invitationDays} days. Parlour sends no e-mail, so pass it on yourself.`}
    >
      <Form form={form} verb="Create invitation">
        <div className="grid gap-4 sm:grid-cols-[minmax(0,1fr)_9rem]">
          <TextField
            label="Who it is for"
            name="note"
            optional
            autoComplete="off"
            placeholder="A reminder for this list"
          />
          <SelectField label="Role" name="role" options={roles.map((role) => [role, ROLE_WORDING[role].label])} />
        </div>
      </Form>
      {invite.data && invite.data.invitationId !== withdraw.variables && (
        <ShownOnce label="Invitation link" secret={invite.data.url}>
          Whoever accepts it first joins, so send it privately.
        </ShownOnce>
      )}
      {invitations.length === 0 ? (
        <p className="text-muted mt-2 border-t pt-4 text-sm">No invitation is open.</p>
      ) : (
        <ul aria-label="Open invitations" className="mt-2 divide-y border-t pt-4">
          {invitations.map(({ invitationId, note, role, inviterName, expiresAt }) => (
            <Row
              key={invitationId}
              label={note ?? "Anyone with the link"}
              badge={<Badge>{ROLE_WORDING[role].label}</Badge>}
              controls={
                mayManage(organization.role, role) && (
                  <ConfirmButton
                    title="Withdraw this invitation?"
                    consequence="Its link stops working at once."
                    verb="Withdraw the invitation"
                    act={() => withdraw.mutateAsync(invitationId)}
                  >
                    Withdraw
                  </ConfirmButton>
                )
              }
            >
              From <bdi>{inviterName}</bdi> · Expires <RelativeTime value={expiresAt} />
            </Row>
          ))}
        </ul>
      )}
    </Setting>
  );
}
