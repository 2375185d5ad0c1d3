import { contentOf } from "../content";
import { proposalStatus, type ProposalStatus } from "../input.types";
import type { Logged, Proposed } from "../log";
import type { ProposalView } from "../object.types";
import type { Listing } from "../paging";
import type { RecordReader } from "../record-reader";
import { sourcesOf } from "../sources";
import { spokenBy } from "./parts";

export function proposalViewOf(record: RecordReader, event: Logged<Proposed>, status: ProposalStatus): ProposalView {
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

function listingOf<Of extends "proposal" | "revision">(list: Of): Listing<Of, ProposalView> {
  return {
    list,
    prepare: (record) => (entry) => proposalViewOf(record, entry.event, proposalStatus.parse(entry.status)),
  };
}

export const PROPOSALS = listingOf("proposal");
export const REVISIONS = listingOf("revision");
