import type { ReactNode } from "react";
import { directionOf } from "@/server/platform/markdown/direction";
import { unmarked } from "@/components/markdown/excerpt";
import { Markdown } from "@/components/markdown/markdown";
import type { CloseVoteView } from "@/server/room/room.types";

interface VoteSummariesProps {
  summaries: CloseVoteView["summaries"];
  /** Shown just above, so a summary in the same words is not printed again. */
  closingWords?: string | null;
}

export function VoteSummaries({ summaries, closingWords }: VoteSummariesProps): ReactNode {
  if (summaries.length === 0) return null;
  return (
    <ul aria-label="Each voter’s summary" className="mt-4 flex flex-col gap-2 border-t pt-4 [&_.markdown]:text-base">
      {summaries.map(({ participantId, displayName, summary, reason, standing }) => (
        <li key={participantId}>
          <p className="text-muted overflow-clip text-xs/5 wrap-anywhere">
            <bdi className="text-ink font-semibold">{displayName}</bdi>
            {summary === closingWords ? " summed up in the words above" : " summed up"}
            {!standing && ", but this vote no longer stands"}
          </p>
          {summary !== closingWords && <Markdown text={summary} isDocument />}
          {reason && (
            <p className="text-muted overflow-clip text-xs/5 wrap-anywhere">
              Reason: <bdi dir={directionOf(reason)}>{unmarked(reason)}</bdi>
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
