"use client";

import { useState, type ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { ConfirmDialog, type Confirmation } from "@/components/api/confirm-dialog";
import { problemWith } from "@/components/api/failure";
import { usePageAction } from "@/components/api/use-page-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Input, Select } from "@/components/ui/input";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { RelativeTime } from "@/components/ui/time";
import { ORGANIZATION_LIMITS } from "@/server/accounts/organizations/limits";
import type { InvitationView, MyOrganization } from "@/server/accounts/organizations/organization.types";
import { mayManage, rolesManagedBy, type Role } from "@/server/accounts/organizations/roles";
import { ROLE_WORDING } from "./role-wording";

interface InvitationsProps {
  organization: MyOrganization;
  invitations: InvitationView[];
}

export function Invitations({ organization, invitations }: InvitationsProps): ReactNode {
  const { organizationId } = organization;
  const [asking, ask] = useState<Confirmation | null>(null);
  const invite = usePageAction(({ organizations }, values: FormData) => {
    const note = textOf(values, "note").trim() || undefined;
    return organizations.invitations.create.mutate({ organizationId, role: values.get("role") as Role, note });
  });
  const withdraw = usePageAction(({ organizations }, invitationId: string) =>
    organizations.invitations.withdraw.mutate({ organizationId, invitationId }),
  );
  const withdrawing = (invitationId: string): Confirmation => ({
    title: "Withdraw this invitation?",
    consequence: "Its link stops working at once.",
    verb: "Withdraw the invitation",
    act: () => withdraw.mutateAsync(invitationId),
  });

  return (
    <Setting
      title="Invitations"
      about={`A link lets one person join, within ${ORGANIZATION_LIMITS.invitationDays} days. Parlour sends no e-mail, so pass it on yourself.`}
    >
      <ActionForm
        verb="Create invitation"
        action={invite}
        onSubmit={(values, form) => invite.mutate(values, { onSuccess: () => form.reset() })}
      >
        <div className="grid gap-4 sm:grid-cols-[minmax(0,1fr)_9rem]">
          <Field label="Who it is for" optional error={problemWith(invite.error, "note")}>
            {(control) => <Input {...control} name="note" autoComplete="off" placeholder="A reminder for this list" />}
          </Field>
          <Field label="Role">
            {(control) => (
              <Select {...control} name="role">
                {rolesManagedBy(organization.role).map((role) => (
                  <option key={role} value={role}>
                    {ROLE_WORDING[role].label}
                  </option>
                ))}
              </Select>
            )}
          </Field>
        </div>
      </ActionForm>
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
                  <Button variant="secondary" size="sm" onClick={() => ask(withdrawing(invitationId))}>
                    Withdraw
                  </Button>
                )
              }
            >
              From <bdi>{inviterName}</bdi> · Expires <RelativeTime value={expiresAt} />
            </Row>
          ))}
        </ul>
      )}
      <ConfirmDialog asking={asking} onClose={() => ask(null)} />
    </Setting>
  );
}
