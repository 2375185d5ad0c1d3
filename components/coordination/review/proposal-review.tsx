import type { ComponentProps, ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { ExactWords } from "@/components/language/translation";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { titleOf } from "@/server/coordination/content";
import type { ProposalView } from "@/server/coordination/object.types";
import { EndProposalButton } from "../end-proposal-button";
import { ProposalHead, ReviseButton } from "../panel/pending-proposals";
import { Actions, Citations, Name, OutwardLink, Reported } from "../parts";
import { useRecord } from "../record-context";
import { Subject } from "../subject";
import { AcceptButton } from "./accept-button";
import { Difference } from "./difference";
import { isStale, usePublish } from "./use-publish";
import type { Seen } from "./use-seen";

function linksIn({ kind, body }: ProposalView): string[] {
  if (kind === "panel.replace") return body.artifacts.map(({ url }) => url);
  return kind === "request.progress" ? body.evidence.map(({ artifact_url }) => artifact_url) : [];
}

interface ProposalReviewProps extends Seen {
  selection?: Pick<ComponentProps<"input">, "checked" | "disabled" | "onChange">;
}

export function ProposalReview({ proposal, newer, showNewer, selection }: ProposalReviewProps): ReactNode {
  const current = useRecord().overview?.published_revision ?? 0;
  const stale = isStale(proposal, current);
  const step = usePublish(proposal);
  const busy = step.isPending;
  return (
    <Reported aria-label={titleOf(proposal)} className="relative gap-2.5 p-4 text-sm">
      {selection && (
        <input
          type="checkbox"
          aria-label={`Select ${titleOf(proposal)}`}
          className="accent-accent absolute end-4 top-4.5 size-5 cursor-pointer"
          {...selection}
        />
      )}
      <ProposalHead proposal={proposal} />
      <Subject content={proposal} />
      <ExactWords>
        <Difference proposal={proposal} />
      </ExactWords>
      {[...new Set(linksIn(proposal))].map((url) => (
        <OutwardLink key={url} url={url} />
      ))}
      <Citations sources={proposal.source_messages} />
      {stale && (
        <p className="text-caution text-xs">
          Written against published revision {proposal.base_revision}; the record is now at {current}. Rebasing carries
          it forward in the same words.
        </p>
      )}
      <Actions>
        {proposal.kind === "decision.proposal" ? (
          <>
            <AcceptButton proposal={proposal} />
            <Button
              size="sm"
              variant="secondary"
              disabled={busy}
              onClick={() => step.mutate({ mode: "recommendation" })}
            >
              {stale ? "Rebase and recommend" : "Recommend"}
            </Button>
          </>
        ) : (
          <Button size="sm" busy={busy} onClick={() => step.mutate("publish")}>
            {stale ? "Rebase and publish" : "Publish"}
          </Button>
        )}
        {stale && (
          <Button size="sm" variant="secondary" disabled={busy} onClick={() => step.mutate("rebase")}>
            Rebase
          </Button>
        )}
        <ReviseButton proposal={proposal} />
        <EndProposalButton proposal={proposal} />
      </Actions>
      <FailureNotice error={step.error} />
      {newer && (
        <Notice tone="caution">
          <Name label={newer.actor_label} /> has revised this since you opened it.{" "}
          <button
            type="button"
            className="link"
            onClick={() => {
              step.reset();
              showNewer();
            }}
          >
            Show revision {newer.revision}
          </button>
        </Notice>
      )}
    </Reported>
  );
}
