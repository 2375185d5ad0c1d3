"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { ConfirmDialog, type Confirmation } from "@/components/api/confirm-dialog";
import { usePageApi } from "@/components/api/use-page-api";
import { Monogram } from "@/components/room/monogram";
import { Badge } from "@/components/ui/badge";
import { DialogButton } from "@/components/ui/dialog";
import { Select } from "@/components/ui/input";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { RelativeTime } from "@/components/ui/time";
import type { MemberView, MyOrganization } from "@/server/accounts/organizations/organization.types";
import { mayManage, ROLES, type Role } from "@/server/accounts/organizations/roles";
import { Removal } from "./removal";
import { ROLE_WORDING } from "./role-wording";

const COLORS: Record<Role, string> = { member: "#2b6cb0", admin: "#0f8b8d", owner: "#a07a12" };

interface MemberRowProps {
  organization: MyOrganization;
  member: MemberView;
  isLastOwner: boolean;
  ask: (asking: Confirmation) => void;
}

function MemberRow({ organization, member, isLastOwner, ask }: MemberRowProps): ReactNode {
  const ref = { organizationId: organization.organizationId, userId: member.userId };
  const { organizations } = usePageApi();
  const router = useRouter();
  const name = <bdi className="font-semibold">{member.name}</bdi>;

  const changingTo = (role: Role): Confirmation => ({
    title: "Change this role?",
    consequence: (
      <>
        {name} becomes {ROLE_WORDING[role].one}, who can {ROLE_WORDING[role].may}. Their tokens follow at once.
        {member.isYou && " This is you, and only another owner can undo it."}
      </>
    ),
    verb: "Change the role",
    act: () => organizations.members.setRole.mutate({ ...ref, role }),
  });

  return (
    <Row
      label={member.name}
      icon={<Monogram name={member.name} color={COLORS[member.role]} className="mt-1" />}
      badge={member.isYou && <Badge>You</Badge>}
      controls={
        <div className="flex items-center gap-2">
          {organization.role === "owner" && !isLastOwner ? (
            <Select
              aria-label={`Role of ${member.name}`}
              value={member.role}
              options={ROLES.map((role) => [role, ROLE_WORDING[role].label])}
              onChange={(role) => ask(changingTo(role))}
              className="h-8 w-28"
            />
          ) : (
            <span className="text-muted text-sm">{ROLE_WORDING[member.role].label}</span>
          )}
          {!member.isYou && mayManage(organization.role, member.role) && (
            <DialogButton label="Remove" title="Remove this person?">
              {(close) => (
                <Removal member={ref} verb="Remove the person" onRemoved={() => router.refresh()} onClose={close}>
                  {name} stops being a member, and their tokens and invitations end at once. What they said stays.
                </Removal>
              )}
            </DialogButton>
          )}
        </div>
      }
    >
      {member.email} · Joined <RelativeTime value={member.joinedAt} />
    </Row>
  );
}

export function Members({ organization, members }: { organization: MyOrganization; members: MemberView[] }): ReactNode {
  const [asking, ask] = useState<Confirmation | null>(null);
  const owners = members.filter(({ role }) => role === "owner").length;
  return (
    <Setting
      title="Members"
      about="A member reads, posts, and manages the rooms that they made. An admin manages every room, and the members. An owner also manages admins and the organization."
    >
      <ul className="divide-y">
        {members.map((member) => (
          <MemberRow
            key={member.userId}
            organization={organization}
            member={member}
            isLastOwner={member.role === "owner" && owners === 1}
            ask={ask}
          />
        ))}
      </ul>
      <ConfirmDialog asking={asking} onClose={() => ask(null)} />
    </Setting>
  );
}
