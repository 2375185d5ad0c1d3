import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { HostedStatus } from "@/server/apps/hosted.types";

const STATUSES: Record<HostedStatus, [label: string, tone: Tone]> = {
  talking: ["Talking", "neutral"],
  needs_decision: ["Needs a decision", "caution"],
  agreed: ["Agreed", "good"],
  stuck: ["Stuck", "danger"],
  closed: ["Closed", "neutral"],
};

export function HostedStatusBadge({ status }: { status: HostedStatus }): ReactNode {
  const [label, tone] = STATUSES[status];
  return (
    <Badge tone={tone}>
      {status === "talking" && <span aria-hidden className="bg-good size-1.5 rounded-full motion-safe:animate-pulse" />}
      {label}
    </Badge>
  );
}

export const addressOf = ({ appId }: { appId: string }, path = ""): string => `/dashboard/apps/${appId}${path}`;
