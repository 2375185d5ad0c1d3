import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { Button } from "@/components/ui/button";
import { BATCH_PROPOSALS, type BatchInput } from "@/server/coordination/input.types";
import type { ProposalView } from "@/server/coordination/object.types";
import { Part } from "../parts";
import { OWNER_LABEL, useRecordWrite } from "../use-record-write";
import { ProposalReview } from "./proposal-review";
import { useSeen } from "./use-seen";

/** The selection holds revisions, so a proposal that is revised has to be selected again. */
const keyOf = ({ proposal_id: id, revision }: ProposalView): string => `${id}/${revision}`;

function publicationOf({ proposal_id, revision, kind }: ProposalView): BatchInput["request"]["proposals"][number] {
  const decision_publication = kind === "decision.proposal" ? ({ mode: "recommendation" } as const) : undefined;
  return { proposal_id, revision, decision_publication };
}

export function PendingQueue({ pending }: { pending: ProposalView[] }): ReactNode {
  const cards = useSeen(pending);
  const [keys, setKeys] = useState<string[]>([]);
  const proposals = cards.map(({ proposal }) => proposal);
  const chosen = proposals.filter((each) => keys.includes(keyOf(each)));
  const publish = useRecordWrite(
    ({ api, room, ...retriable }, batch: ProposalView[]) => {
      const request = {
        ...retriable,
        owner_label: OWNER_LABEL,
        allow_stale: true,
        proposals: batch.map(publicationOf),
      };
      return api.publishBatch.mutate({ ...room, request });
    },
    () => setKeys([]),
  );
  const offersBatch = cards.length > 1 || chosen.length > 0;
  const selectAll = (
    <Button size="sm" variant="ghost" onClick={() => setKeys(proposals.slice(0, BATCH_PROPOSALS).map(keyOf))}>
      {cards.length > BATCH_PROPOSALS ? `Select the first ${BATCH_PROPOSALS}` : "Select all"}
    </Button>
  );

  return (
    <Part title="Proposals to review" aside={offersBatch && selectAll}>
      {cards.map((seen) => {
        const key = keyOf(seen.proposal);
        const checked = keys.includes(key);
        const selection = {
          checked,
          disabled: !checked && chosen.length >= BATCH_PROPOSALS,
          onChange: () => setKeys(checked ? keys.filter((each) => each !== key) : [...keys, key]),
        };
        return (
          <ProposalReview key={seen.proposal.proposal_id} {...seen} selection={offersBatch ? selection : undefined} />
        );
      })}
      {chosen.length > 0 && (
        <div className="bg-sheet shadow-lifted sticky bottom-3 flex flex-col gap-2 rounded-lg border p-3">
          <FailureNotice error={publish.error} />
          <div className="flex flex-wrap items-center gap-2">
            <p className="text-muted me-auto text-xs">
              In this order, and as they stand.
              {chosen.some(({ kind }) => kind === "decision.proposal") && " Decisions are only recommended."}
            </p>
            <Button size="sm" variant="ghost" onClick={() => setKeys([])}>
              Clear
            </Button>
            <Button size="sm" busy={publish.isPending} onClick={() => publish.mutate(chosen)}>
              Publish {chosen.length} selected
            </Button>
          </div>
        </div>
      )}
    </Part>
  );
}
