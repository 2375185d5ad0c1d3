import { creditedEvidenceOf } from "../evidence";
import type { Lists, Logged, Published } from "../log";
import type { RequestView } from "../object.types";
import type { Listing } from "../paging";
import type { RecordReader } from "../record-reader";
import { sourcesOf } from "../sources";
import { proposalOf } from "./parts";
import { correctionsOf } from "./standing-corrections";

type Progress = Logged<Published<"request.progress">>;

const isProgress = (event: Logged<Lists["request"]>): event is Progress => event.proposal.kind === "request.progress";

function progressOf(record: RecordReader, event: Progress): NonNullable<RequestView["progress"]> {
  const { body, speaker, baseRevision, sources } = event.proposal;
  return {
    ...body,
    evidence: creditedEvidenceOf(event.proposal),
    reported_by: speaker.label,
    authority_class: speaker.authority,
    authenticated: speaker.authenticated,
    ...proposalOf(event),
    base_revision: baseRevision,
    published_at: event.createdAt,
    ...sourcesOf(record, sources),
  };
}

export const REQUESTS: Listing<"request", RequestView> = {
  list: "request",
  async prepare(record, entries) {
    const corrections = await correctionsOf(record, entries);
    const cursors = entries.flatMap(({ event }) => event.outcome?.createdCursor ?? []);
    const creationAt = await record.events<Published<"request.create">>(cursors);
    return ({ id, event }) => {
      const progress = isProgress(event) ? progressOf(record, event) : undefined;
      const created = isProgress(event) ? creationAt(event.outcome.createdCursor) : event;
      return {
        request_id: id,
        body: created.proposal.body,
        status: progress?.status ?? "open",
        blockers: progress?.blockers ?? [],
        evidence: progress?.evidence ?? [],
        unverified_explanation: progress?.unverified_explanation ?? undefined,
        progress,
        published_revision: event.publishedRevision,
        created_at: created.createdAt,
        updated_at: event.createdAt,
        detail_url: record.url(`requests/${id}`),
        ...sourcesOf(record, created.proposal.sources),
        ...corrections(event),
      };
    };
  },
};
