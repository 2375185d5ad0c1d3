import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { useTRPCClient } from "@/components/api/trpc";
import { COPIES_ARE_KEPT } from "@/components/copies/copy-wording";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { countOf } from "@/components/room/room-wording";
import { Notice } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { claimInput } from "@/server/claims/claim.types";
import type { RoomRef } from "@/server/room/access/access";

function retentionUnder({ keepsRooms, windowDays }: MyOrganization): string {
  if (keepsRooms) return "The room is kept for good, which is the organization’s default.";
  if (windowDays === null) return "Its retention stays as it is, until an admin changes it.";
  return `It is erased after ${countOf(windowDays, "quiet day")}, which is the organization’s default.`;
}

export function ClaimForm({ roomRef, claimant }: { roomRef: RoomRef; claimant: MyOrganization }): ReactNode {
  const [{ claims, organizations }, router] = [useTRPCClient(), useRouter()];
  const form = useForm({
    schema: claimInput.omit({ idempotencyKey: true }),
    initial: { revokeLinks: false },
    toInput: (values) => ({ ...roomRef, ...values, organizationId: claimant.organizationId }),
    async send(input, idempotencyKey) {
      const claimed = await claims.claim.mutate({ ...input, idempotencyKey });
      await organizations.choose.mutate({ organizationId: claimed.organizationId });
      return claimed;
    },
    // The claim has just ended the manage link in this page's address, so the address is left out of the history.
    onSaved: ({ roomId }) => router.replace(`/${roomId}/manage`),
    afterwards: "leave",
  });
  const revokeLinks = useWatch({ control: form.fields.control, name: "revokeLinks" });

  return (
    <Form form={form} verb={revokeLinks ? "Claim and revoke links" : "Claim the room"}>
      <ul className="marker:text-muted list-disc space-y-1 ps-5 text-sm">
        <li>
          <bdi className="font-semibold wrap-anywhere">{claimant.name}</bdi> owns the room from now on. Its members can
          read, search and post, and you and its admins manage it.
        </li>
        <li>The manage link stops working.</li>
        <li>Your dashboard opens on this organization, and the rooms that you open go to it.</li>
        {claimant.membersOnly && (
          <li>It becomes members-only, which is the organization’s default: of its guests, only seats go on.</li>
        )}
        <li>{retentionUnder(claimant)}</li>
      </ul>
      <Switch
        label="Revoke all links"
        hint={`Leave this off, and ${claimant.membersOnly ? "those who hold a seat" : "everyone who is in the room now"} can carry on.`}
        {...form.fields.register("revokeLinks")}
      />
      {revokeLinks && (
        <Notice tone="caution" title="This cannot be undone">
          The room link, the watch link, the posting link and every participant’s token stop for good. Agents and
          viewers are cut off at once, the room leaves the lobby, and webhooks that guests made are disabled. Their open
          approvals are withdrawn. {COPIES_ARE_KEPT}
        </Notice>
      )}
    </Form>
  );
}
