import { contentOf } from "../content";
import { proposalStatus } from "../input.types";
import { revisionKey, type Ended, type Entry, type Logged, type Proposed } from "../log";
import type { ProposalView } from "../object.types";
import type { Listing } from "../paging";
import type { RecordReader } from "../record-reader";
import { sourcesOf } from "../sources";
import { hasEnded } from "../standing";
import { spokenBy } from "./parts";

export function proposalViewOf(
  record: RecordReader,
  event: Logged<Proposed>,
  status: ProposalView["status"],
): ProposalView {
  const { proposal } = event;
  return {
    proposal_id: proposal.proposalId,
    revision: proposal.revision,
    ...contentOf(proposal),
    status,
    ...spokenBy(proposal.speaker),
    rebased_by: proposal.rebasedBy,
    base_revision: proposal.baseRevision,
    request_id: proposal.requestId,
    cursor: event.cursor,
    created_after_sequence: event.latestSeq,
    worded_after_sequence: proposal.wordedAfterSeq,
    created_at: event.createdAt,
    detail_url: record.url(`proposals/${proposal.proposalId}`),
    ...sourcesOf(record, proposal.sources),
  };
}

const keyOf = ({ event: { proposal } }: Entry<"proposal" | "revision">): string =>
  revisionKey(proposal.proposalId, proposal.revision);

function endingViewOf({ speaker, reason, createdAt }: Logged<Ended>): ProposalView["ending"] {
  return { ...spokenBy(speaker), reason, created_at: createdAt };
}

function listingOf<Of extends "proposal" | "revision">(list: Of): Listing<Of, ProposalView> {
  return {
    list,
    async prepare(record, entries) {
      const ended = entries.filter(hasEnded).map(keyOf);
      const endings = ended.length > 0 ? await record.entries("ending", { id: { in: ended } }) : [];
      return (entry) => {
        const ending = endings.find(({ id }) => id === keyOf(entry));
        const view = proposalViewOf(record, entry.event, proposalStatus.parse(entry.status));
        return { ...view, ending: ending && endingViewOf(ending.event) };
      };
    },
  };
}

export const PROPOSALS = listingOf("proposal");
export const REVISIONS = listingOf("revision");
