import type { CoordinationEvent, Logged } from "../log";
import type { EventView } from "../object.types";
import type { Listing } from "../paging";
import type { RecordReader } from "../record-reader";
import { ownerAs } from "../speaker";
import { proposalOf, spokenBy } from "./parts";

/** Changes to retention are in the same log, and have no `type`. */
export type AnyEvent = Logged<CoordinationEvent | { type?: undefined }>;

function detailsOf(record: RecordReader, event: AnyEvent): Partial<EventView> {
  const publicationUrl = record.url(`publications/${event.publishedRevision}`);
  switch (event.type) {
    case "proposed": {
      const { kind, body, speaker, proposalId, revision, rebasedBy } = event.proposal;
      const url = record.url(`proposals/${proposalId}/revisions/${revision}`);
      return { kind, body, ...proposalOf(event), owner_label: rebasedBy, ...spokenBy(speaker), detail_url: url };
    }
    case "published": {
      const { kind, body, speaker } = event.proposal;
      const by = { ...spokenBy(speaker), authority_class: "management", owner_label: event.ownerLabel } as const;
      return { kind, body, ...proposalOf(event), ...by, detail_url: publicationUrl };
    }
    case "ended": {
      const { proposal, reason, speaker } = event;
      const url = record.url(`proposals/${proposal.proposalId}/revisions/${proposal.revision}`);
      return { kind: proposal.kind, body: { reason }, ...proposalOf(event), ...spokenBy(speaker), detail_url: url };
    }
    case "reported": {
      const { kind, statement, reportId, speaker } = event;
      const about = { kind, body: { statement }, report_id: reportId };
      return { ...about, ...spokenBy(speaker), detail_url: record.url(`disputes/${reportId}`) };
    }
    case "reviewed": {
      const { body, ownerLabel } = event;
      const by = { ...spokenBy(ownerAs(ownerLabel)), owner_label: ownerLabel };
      return { kind: "dispute.review", body, report_id: body.report_id, ...by, detail_url: publicationUrl };
    }
    case undefined:
      return {};
  }
}

export function eventViewOf(record: RecordReader, event: AnyEvent): EventView {
  return {
    cursor: event.cursor,
    event_id: event.eventId,
    operation: event.operation,
    published_revision: event.publishedRevision,
    created_at: event.createdAt,
    authority_class: "management",
    ...detailsOf(record, event),
  };
}

export const DECISION_EVENTS: Listing<"decision_event", EventView> = {
  list: "decision_event",
  prepare: (record) => (entry) => eventViewOf(record, entry.event),
};
