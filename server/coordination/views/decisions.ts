import type { DecisionView, PositionView } from "../object.types";
import type { Listing } from "../paging";
import { sourcesOf } from "../sources";
import { annotationsOf } from "./annotations";
import { attestationOf, evidenceFor } from "./attestations";
import { reportedIn } from "./parts";
import { correctionsOf } from "./standing-corrections";

export const DECISIONS: Listing<"decision", DecisionView> = {
  list: "decision",
  async prepare(record, entries) {
    const corrections = await correctionsOf(record, entries);
    const accepted = entries.flatMap(({ id, event: { outcome } }) =>
      outcome ? { decisionId: id, recordId: outcome.recordId } : [],
    );
    const annotations = await annotationsOf(record, accepted);
    const evidenceOf = await evidenceFor(record, entries);
    return ({ id, event, status }) => {
      const recordId = event.outcome?.recordId;
      const since = recordId ? annotations({ decisionId: id, recordId }) : undefined;
      return {
        decision_id: id,
        ...event.proposal.body,
        state: recordId ? "accepted" : status === "dropped" ? status : "recommended",
        latest_proposal_revision: event.proposal.revision,
        published_revision: event.publishedRevision,
        published_at: event.createdAt,
        detail_url: record.url(`decisions/${id}`),
        accepted_record_id: recordId,
        attestation: attestationOf(record, event, evidenceOf),
        contested: since?.contested,
        current_annotations: since,
        ...sourcesOf(record, event.proposal.sources),
        ...corrections(event),
      };
    };
  },
};

export const POSITIONS: Listing<"position", PositionView> = {
  list: "position",
  async prepare(record, entries) {
    const corrections = await correctionsOf(record, entries);
    return ({ id, event }) => ({
      position_id: id,
      ...event.proposal.body,
      ...reportedIn(event),
      published_revision: event.publishedRevision,
      published_at: event.createdAt,
      ...sourcesOf(record, event.proposal.sources),
      ...corrections(event),
    });
  },
};
