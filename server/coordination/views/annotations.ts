import type { Entry, RecordRef, Reviewed } from "../log";
import type { AnnotationsView } from "../object.types";
import { viewsOf } from "../paging";
import type { RecordReader } from "../record-reader";
import { excerptOf, PREVIEWS } from "./parts";
import { SUPERSESSIONS } from "./supersessions";

type Accepted = Pick<RecordRef, "recordId" | "decisionId">;

function previewOf(record: RecordReader, entry: Entry<"dispute">): AnnotationsView["reports_preview"][number] {
  const { id, cursor, status, event } = entry;
  return {
    report_id: id,
    kind: event.kind,
    actor_label: event.speaker.label,
    statement: excerptOf(record, event.statement),
    reviewed: status === "reviewed",
    cursor,
    detail_url: record.url(`disputes/${id}`),
  };
}

/** Returns each record's newest reports, newest first. Records with only a few reports share one query. */
async function newestReports(
  record: RecordReader,
  ids: string[],
  countOf: (id: string) => number,
): Promise<Entry<"dispute">[]> {
  const few = ids.filter((id) => countOf(id) <= PREVIEWS);
  const entries = await record.entries("dispute", { parent: { in: few } });
  for (const parent of ids) {
    if (!few.includes(parent)) entries.push(...(await record.entries("dispute", { parent }, -PREVIEWS)));
  }
  return entries.reverse();
}

/** Returns the reports that their latest review acknowledged. They count as resolved, but must still be shown. */
async function acknowledgedReports(record: RecordReader, ids: string[]): Promise<Entry<"dispute">[]> {
  const reviewed = await record.rows("dispute", { parent: { in: ids }, status: "reviewed" });
  if (reviewed.length === 0) return [];
  const reviews = await record.rows("review", { parent: { in: reviewed.map(({ id }) => id) } });
  const latest = [...new Map(reviews.map(({ parent, cursor }) => [parent, cursor])).values()];
  const findings = latest.map(await record.events<Reviewed>(latest)).map(({ body }) => body);
  const acknowledged = findings.filter(({ disposition }) => disposition === "acknowledged");
  return record.entries("dispute", { id: { in: acknowledged.map(({ report_id }) => report_id) } });
}

/** Loads what happened to accepted records later: their disputes, and the decisions before and after them. */
export async function annotationsOf(
  record: RecordReader,
  all: Accepted[],
): Promise<(one: Accepted) => AnnotationsView> {
  const parent = { in: all.map(({ recordId }) => recordId) };
  const subject = { in: all.map(({ decisionId }) => decisionId) };
  const reports = await record.tally("dispute", { parent }, ["parent", "status"]);
  const successors = await viewsOf(record, SUPERSESSIONS, await record.entries("supersession", { parent }));
  const predecessors = await viewsOf(record, SUPERSESSIONS, await record.entries("supersession", { subject }));
  const newest = await newestReports(record, parent.in, (id) => reports({ parent: id }));
  const acknowledged = await acknowledgedReports(record, parent.in);

  return ({ recordId, decisionId }) => {
    const unresolved = reports({ parent: recordId, status: "unresolved" });
    const before = predecessors.filter((link) => link.successor_decision_id === decisionId);
    const after = successors.filter((link) => link.predecessor_accepted_record_id === recordId);
    const upheld = acknowledged.filter((entry) => entry.parent === recordId);
    return {
      contested: unresolved > 0,
      superseded: after.length > 0,
      report_count: reports({ parent: recordId }),
      unresolved_report_count: unresolved,
      acknowledged_report_count: upheld.length,
      withdrawn_approvals: [...new Set(upheld.flatMap(({ event }) => event.approval?.label ?? []))],
      reports_preview: newest.filter((entry) => entry.parent === recordId).map((entry) => previewOf(record, entry)),
      reports_url: record.url("disputes", { accepted_record_id: recordId }),
      predecessor_count: before.length,
      predecessor_links: before,
      predecessors_url: record.url("supersessions", { successor_decision_id: decisionId }),
      successor_count: after.length,
      successor_links: after,
      successors_url: record.url("supersessions", { predecessor_accepted_record_id: recordId }),
    };
  };
}
