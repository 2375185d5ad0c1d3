import { Fragment, type ReactNode } from "react";
import { Card } from "@/components/ui/card";
import type { CloseVoteView } from "@/server/room/room.types";
import { VoteSummaries } from "./vote-summaries";

export function VoteCard({ vote }: { vote: CloseVoteView }): ReactNode {
  return (
    <Card role="region" aria-label="Vote to close" className="border-caution/40">
      <div className="flex items-baseline justify-between gap-4">
        <h2 className="eyebrow text-caution">Vote to close</h2>
        <p className="text-sm font-medium tabular-nums">
          {vote.votes} of {vote.needed} in favour
        </p>
      </div>
      {vote.waitingOn.length > 0 && (
        <p className="text-muted mt-2 overflow-clip text-sm wrap-anywhere">
          Waiting on{" "}
          {vote.waitingOn.map((name, index) => (
            <Fragment key={index}>
              {index > 0 && ", "}
              <bdi className="text-ink font-medium">{name}</bdi>
            </Fragment>
          ))}
        </p>
      )}
      <VoteSummaries summaries={vote.summaries} />
    </Card>
  );
}
