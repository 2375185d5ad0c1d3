import type { ReactNode } from "react";
import { SLOW_SECONDS, useSecondsSince } from "@/components/seat/slow-call";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { HostedRoomView, HostedStatus } from "@/server/apps/hosted.types";

const STATUSES: Record<HostedStatus, [label: string, tone: Tone]> = {
  talking: ["Talking", "neutral"],
  needs_decision: ["Needs a decision", "caution"],
  agreed: ["Agreed", "good"],
  stuck: ["Stuck", "danger"],
  closed: ["Closed", "neutral"],
};
const WAITING = ["Waiting for the model", "caution"] as const;

export function HostedStatusBadge({ room: { status, test, pending_call } }: { room: HostedRoomView }): ReactNode {
  const isSlow = useSecondsSince(pending_call?.at) >= SLOW_SECONDS && status === "talking";
  const [label, tone] = isSlow || pending_call?.last_failure ? WAITING : STATUSES[status];
  return (
    <span className="flex shrink-0 gap-1.5">
      {test && <Badge tone="caution">Test</Badge>}
      <Badge tone={tone}>
        {label === "Talking" && (
          <span aria-hidden className="bg-good size-1.5 rounded-full motion-safe:animate-pulse" />
        )}
        {label}
      </Badge>
    </span>
  );
}

export const addressOf = ({ appId }: { appId: string }, path = ""): string => `/dashboard/apps/${appId}${path}`;
