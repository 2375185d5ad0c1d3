import type { Logged, Reviewed } from "../log";
import type { DisputeView, ReviewView } from "../object.types";
import { prefixed, type Listing } from "../paging";
import type { RecordReader } from "../record-reader";
import { sourcesOf } from "../sources";
import { PREVIEWS, spokenBy } from "./parts";

export function reviewViewOf(record: RecordReader, event: Logged<Reviewed>): ReviewView {
  return {
    review_id: event.eventId,
    ...event.body,
    owner_label: event.ownerLabel,
    base_revision: event.publishedRevision - 1,
    cursor: event.cursor,
    publication_revision: event.publishedRevision,
    created_at: event.createdAt,
    ...sourcesOf(record, event.sources),
  };
}

export const REVIEWS: Listing<"review", ReviewView> = {
  list: "review",
  prepare: (record) => (entry) => reviewViewOf(record, entry.event),
};

/** Each report includes its first few reviews and its latest. The report's own URL pages through all of them. */
export const DISPUTES: Listing<"dispute", DisputeView> = {
  list: "dispute",
  async prepare(record, entries) {
    const rows = await record.rows("review", { parent: { in: entries.map(({ id }) => id) } });
    const cursorsOf = (id: string): number[] => rows.filter(({ parent }) => parent === id).map(({ cursor }) => cursor);
    const shown = entries.flatMap(({ id }) =>
      cursorsOf(id).filter((_, at, all) => at < PREVIEWS || at === all.length - 1),
    );
    const reviewAt = await record.events<Reviewed>(shown);

    return ({ id, cursor, event }) => {
      const cursors = cursorsOf(id);
      const latest = cursors.at(-1);
      const reviews = cursors.slice(0, PREVIEWS).map((each) => reviewViewOf(record, reviewAt(each)));
      return {
        report_id: id,
        kind: event.kind,
        ...spokenBy(event.speaker),
        statement: event.statement,
        accepted_record_id: event.record.recordId,
        approval_record_id: event.approval?.approvalId,
        approval_participant_label: event.approval?.label,
        decision_id: event.record.decisionId,
        decision_revision: event.decisionRevision,
        decision_title: event.record.title,
        cursor,
        created_at: event.createdAt,
        detail_url: record.url(`disputes/${id}`),
        latest_review: latest === undefined ? undefined : reviewViewOf(record, reviewAt(latest)),
        reviews,
        ...prefixed("reviews", {
          through: record.through,
          next_after: reviews.at(-1)?.cursor ?? 0,
          has_more: cursors.length > reviews.length,
        }),
        ...sourcesOf(record, event.sources),
      };
    };
  },
};
