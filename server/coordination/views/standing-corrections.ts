import { isDeepStrictEqual } from "node:util";
import type { LineCorrection } from "../../room/log/message.types";
import type { Corrected } from "../field.types";
import type { Lists, Logged, Published } from "../log";
import type { RecordReader } from "../record-reader";

// Requests, decisions and the panel are published repeatedly. A correction is shown for as long as its passage stays.

type Publication = Logged<Lists["publication"]>;
type Correction = Logged<Published<"claim.correction">>;
type Path = (string | number)[];

/** Identifies what a publication is about, so that a later one about the same thing can replace it. */
function topicOf({ proposal }: Published): string {
  return proposal.kind === "panel.replace" ? proposal.kind : (proposal.requestId ?? proposal.proposalId);
}

const partOf = (value: unknown, step: string | number): unknown => (value as Record<string, unknown> | null)?.[step];

/** Whether `later` still says what `earlier` said at the path. An item may have moved within its list. */
function stillHolds(earlier: unknown, later: unknown, [step, ...rest]: Path): boolean {
  if (step === undefined) return isDeepStrictEqual(earlier, later);
  const places = Array.isArray(later) ? later : [partOf(later, step)];
  return places.some((place) => stillHolds(partOf(earlier, step), place, rest));
}

function standsAt(shown: Publication, target: Publication, path: Path): boolean {
  if (target.cursor >= shown.cursor) return target.cursor === shown.cursor;
  if (target.type !== "published" || shown.type !== "published" || topicOf(target) !== topicOf(shown)) return false;
  return target.proposal.kind === "request.create" || stillHolds(target.proposal.body, shown.proposal.body, path);
}

/** Returns a function that lists the corrections which apply to a publication. */
export async function standingCorrections(
  record: RecordReader,
): Promise<(shown: Publication) => { cursor: number; revision: number; path: Path }[]> {
  const rows = await record.rows("correction", { status: "publication" });
  if (rows.length === 0) return () => [];
  const targets = await record.entries("publication", { id: { in: rows.map(({ parent }) => String(parent)) } });
  const byRevision = new Map(targets.map(({ id, event }) => [Number(id), event]));
  const all = rows.map(({ cursor, parent, subject }) => ({
    cursor,
    revision: Number(parent),
    path: JSON.parse(String(subject)) as Path,
  }));
  return (shown) =>
    all.filter(({ revision, path }) => {
      const target = byRevision.get(revision);
      return target && standsAt(shown, target, path);
    });
}

export function briefOf({ proposal, publishedRevision }: Correction): LineCorrection {
  return { text: proposal.body.correction_text, by: proposal.speaker.label, revision: publishedRevision };
}

/** Loads the corrections of a page's publications at once. */
export async function correctionsOf(
  record: RecordReader,
  entries: { event: Publication }[],
): Promise<(event: Publication) => Corrected> {
  const beside = await standingCorrections(record);
  const cursors = new Set(entries.flatMap(({ event }) => beside(event).map(({ cursor }) => cursor)));
  const correctionAt = await record.events<Published<"claim.correction">>([...cursors]);
  return (event) => {
    const [standing, own] = [beside(event), event.publishedRevision];
    const selection: Record<string, string> = standing.every(({ revision }) => revision === own)
      ? { target_type: "publication", target_published_revision: String(own) }
      : { standing_at: String(own) };
    const corrections = standing.map(({ cursor, path }) => ({ ...briefOf(correctionAt(cursor)), claim_path: path }));
    return {
      correction_count: standing.length,
      corrections_url: record.url("corrections", selection),
      corrections: corrections.length > 0 ? corrections : undefined,
    };
  };
}
