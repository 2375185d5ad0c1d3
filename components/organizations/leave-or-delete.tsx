"use client";

import { useState, type ReactNode } from "react";
import { ConfirmDialog, type Confirmation } from "@/components/api/confirm-dialog";
import { useTRPCClient } from "@/components/api/trpc";
import { useEnterDashboard } from "@/components/dashboard/use-enter-dashboard";
import { Button } from "@/components/ui/button";
import { Setting } from "@/components/ui/setting";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";

/** The two ways out of an organization: leaving it, and deleting it. */
export function LeaveOrDelete({ organization, userId }: { organization: MyOrganization; userId: string }): ReactNode {
  const { organizationId, role } = organization;
  const { organizations } = useTRPCClient();
  const enterDashboard = useEnterDashboard();
  const [asking, ask] = useState<Confirmation | null>(null);
  const name = <bdi className="font-semibold">{organization.name}</bdi>;

  const leaving: Confirmation = {
    title: "Leave this organization?",
    consequence: <>You lose access to {name} at once, and your tokens end. Coming back takes a new invitation.</>,
    verb: "Leave",
    act: () => organizations.members.remove.mutate({ organizationId, userId }).then(enterDashboard),
  };
  const deleting: Confirmation = {
    title: "Delete this organization?",
    consequence: <>{name} is erased with its memberships, invitations, tokens and audit log. This cannot be undone.</>,
    verb: "Delete for good",
    act: () => organizations.delete.mutate({ organizationId }).then(enterDashboard),
  };

  return (
    <>
      <Setting title="Leave" about="The rooms stay with the organization. Its last owner cannot leave.">
        <Button variant="danger" className="self-start" onClick={() => ask(leaving)}>
          Leave the organization
        </Button>
      </Setting>
      {role === "owner" && (
        <Setting title="Delete" about="An organization can be deleted once it has no rooms and no apps.">
          <Button variant="danger" className="self-start" onClick={() => ask(deleting)}>
            Delete the organization
          </Button>
        </Setting>
      )}
      <ConfirmDialog asking={asking} onClose={() => ask(null)} />
    </>
  );
}
