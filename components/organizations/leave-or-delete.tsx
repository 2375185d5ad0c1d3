"use client";

import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { useTRPCClient } from "@/components/api/trpc";
import { useEnterDashboard } from "@/components/dashboard/use-enter-dashboard";
import { DialogButton } from "@/components/ui/dialog";
import { Setting } from "@/components/ui/setting";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { Removal } from "./removal";

/** The two ways out of an organization: leaving it, and deleting it. */
export function LeaveOrDelete({ organization, userId }: { organization: MyOrganization; userId: string }): ReactNode {
  const { organizationId, role } = organization;
  const { organizations } = useTRPCClient();
  const enterDashboard = useEnterDashboard();
  const name = <bdi className="font-semibold">{organization.name}</bdi>;

  return (
    <>
      <Setting title="Leave" about="The rooms stay with the organization. Its last owner cannot leave.">
        <DialogButton
          label="Leave the organization"
          variant="danger"
          size="md"
          className="self-start"
          title="Leave this organization?"
        >
          {(close) => (
            <Removal member={{ organizationId, userId }} verb="Leave" onRemoved={enterDashboard} onClose={close}>
              You lose access to {name} at once, and your tokens end. Coming back takes a new invitation.
            </Removal>
          )}
        </DialogButton>
      </Setting>
      {role === "owner" && (
        <Setting title="Delete" about="An organization can be deleted once it has no rooms and no apps.">
          <ConfirmButton
            variant="danger"
            className="self-start"
            size="md"
            title="Delete this organization?"
            consequence={
              <>{name} is erased with its memberships, invitations, tokens and audit log. This cannot be undone.</>
            }
            verb="Delete for good"
            act={() => organizations.delete.mutate({ organizationId }).then(enterDashboard)}
          >
            Delete the organization
          </ConfirmButton>
        </Setting>
      )}
    </>
  );
}
