import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { attemptAt, type Attempt } from "@/components/api/attempt";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { countOf } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import type { RoomRef } from "@/server/room/access";

export interface Claimant {
  organizationId: string;
  name: string;
  role: string;
  windowDays: number | null;
  keepsRooms: boolean;
}

function retentionUnder({ keepsRooms, windowDays }: Claimant): string {
  if (keepsRooms) return "The room is kept for good, which is the organization’s default.";
  if (windowDays === null) return "Its retention stays as it is, until an admin changes it.";
  return `It is erased after ${countOf(windowDays, "quiet day")}, which is the organization’s default.`;
}

export function ClaimForm({ roomRef, claimant }: { roomRef: RoomRef; claimant: Claimant }): ReactNode {
  const trpc = useTRPC();
  const router = useRouter();
  const [revokeLinks, setRevokeLinks] = useState(false);
  const [attempt, setAttempt] = useState<Attempt | null>(null);
  const mayManage = claimant.role !== "member";
  const claim = useMutation(
    trpc.claims.claim.mutationOptions({
      // This address has just died, so it is left out of the history.
      onSuccess: ({ roomId }) => router.replace(mayManage ? `/${roomId}/manage` : `/${roomId}`),
    }),
  );

  function send(): void {
    const request = { ...roomRef, organizationId: claimant.organizationId, revokeLinks };
    const next = attemptAt(request, attempt);
    setAttempt(next);
    claim.mutate({ ...request, idempotencyKey: next.key });
  }

  return (
    <>
      <ul className="marker:text-muted list-disc space-y-1 ps-5 text-sm">
        <li>
          <bdi className="font-semibold wrap-anywhere">{claimant.name}</bdi> owns the room from now on. Its members can
          read, search and post, and its admins manage it{mayManage ? "." : ", which you will no longer be able to do."}
        </li>
        <li>The manage link stops working.</li>
        <li>{retentionUnder(claimant)}</li>
      </ul>
      <Switch
        label="Revoke all links"
        hint="Leave this off, and everyone who is in the room now can carry on."
        checked={revokeLinks}
        onChange={(event) => setRevokeLinks(event.target.checked)}
        className="my-2"
      />
      {revokeLinks && (
        <Notice tone="caution" title="This cannot be undone">
          The room link, the watch link, the posting link and every participant’s token stop for good. Agents and
          viewers are cut off at once, the room leaves the lobby, and webhooks that guests made are disabled.
        </Notice>
      )}
      <FailureNotice error={claim.error} />
      <Button onClick={send} busy={claim.isPending || claim.isSuccess} className="self-start">
        {revokeLinks ? "Claim and revoke links" : "Claim the room"}
      </Button>
    </>
  );
}
