"use client";

import type { ReactNode } from "react";
import { ConfirmButton, type Confirmation } from "@/components/api/confirm-dialog";
import { usePageApi } from "@/components/api/use-page-api";
import { SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { RelativeTime } from "@/components/ui/time";
import { useIssued } from "@/components/ui/use-issued";
import { mailedInvitation } from "@/server/accounts/account.inputs";
import { ORGANIZATION_LIMITS } from "@/server/accounts/organizations/limits";
import type { InvitationView, MyOrganization } from "@/server/accounts/organizations/organization.types";
import { mayManage, rolesManagedBy } from "@/server/accounts/organizations/roles";
import { ROLE_WORDING } from "./role-wording";

export function WithdrawButton({ act }: Pick<Confirmation, "act">): ReactNode {
  return (
    <ConfirmButton
      title="Withdraw this invitation?"
      consequence="Its link stops working at once."
      verb="Withdraw the invitation"
      act={act}
    >
      Withdraw
    </ConfirmButton>
  );
}

interface InvitationsProps {
  organization: MyOrganization;
  invitations: InvitationView[];
  canMail: boolean;
}

export function Invitations({ organization, invitations, canMail }: InvitationsProps): ReactNode {
  const { organizationId } = organization;
  const roles = rolesManagedBy(organization.role);
  const { accounts, organizations } = usePageApi();
  const [made, show] = useIssued<Awaited<ReturnType<typeof accounts.invite.mutate>>>(
    `invitation ${organizationId}`,
    invitations.map(({ invitationId }) => invitationId),
  );
  const form = useForm({
    schema: mailedInvitation,
    initial: { note: "", email: "", role: roles[0] },
    toInput: ({ note, email, role }) => ({
      organizationId,
      role,
      email: email.trim() || undefined,
      note: note.trim() || undefined,
    }),
    send: (input, idempotencyKey) => accounts.invite.mutate({ ...input, idempotencyKey }),
    onSaved: (saved) => show(saved.invitationId, saved),
    afterwards: "clear",
  });
  const mail = made?.mail;

  return (
    <Setting
      title="Invitations"
      about={`A link lets one person join, within ${ORGANIZATION_LIMITS.invitationDays} days. ${canMail ? "Have it mailed, or" : "This server sends no e-mail, so"} pass it on yourself.`}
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
        {canMail && <TextField label="Mail it to" name="email" type="email" optional autoComplete="off" />}
      </Form>
      {mail && (
        <Notice tone={mail.failure ? "caution" : "good"}>
          {mail.failure ? `${mail.failure} Pass the link on yourself.` : `The invitation is mailed to ${mail.to}.`}
        </Notice>
      )}
      {made && (!mail || mail.failure) && (
        <ShownOnce label="Invitation link" secret={made.url}>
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
                  <WithdrawButton
                    act={() => organizations.invitations.withdraw.mutate({ organizationId, invitationId })}
                  />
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
