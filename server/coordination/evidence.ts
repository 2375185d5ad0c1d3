import type { Bodies, Content } from "./body.types";
import type { Revision, Speaker } from "./log";
import type { RecordReader } from "./record-reader";

type Evidence = Bodies["request.progress"]["evidence"][number];

export function creditedEvidenceOf(report: Revision<"request.progress">): (Evidence & { reported_by: string })[] {
  const { body, evidenceBy, speaker } = report;
  return body.evidence.map((item, index) => ({ ...item, reported_by: evidenceBy?.[index] ?? speaker.label }));
}

const identityOf = ({ artifact_url, location, reported_verification }: Evidence): string =>
  JSON.stringify([artifact_url, location, reported_verification]);

/** A progress report repeats the evidence that still applies. Each piece stays credited to whoever first gave it. */
export async function evidenceAuthorsOf(
  record: RecordReader,
  { kind, body }: Content,
  speaker: Speaker,
  previous?: Revision,
): Promise<string[] | undefined> {
  if (kind !== "request.progress") return undefined;
  const published = (await record.require("request", body.request_id)).event.proposal;
  const earlier = [published, previous].flatMap((each) =>
    each?.kind === "request.progress" ? creditedEvidenceOf(each) : [],
  );
  return body.evidence.map(
    (item) => earlier.find((each) => identityOf(each) === identityOf(item))?.reported_by ?? speaker.label,
  );
}
