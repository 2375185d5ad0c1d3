import type { z } from "zod";
import { Refusal } from "../platform/refusal";
import type { correctionsInput, DetailInput } from "./input.types";
import { pageOf, publishedRevisionOf, publishedRevisions, viewOf, windowOf, type Payload, type Window } from "./paging";
import type { Filter, RecordReader } from "./record-reader";
import type { CorrectionReply, CorrectionsReply } from "./reply.types";
import { lookUp } from "./sources";
import { CORRECTIONS, keysOfTarget } from "./views/corrections";
import { standingCorrections } from "./views/standing-corrections";

type Selection = z.infer<typeof correctionsInput>;

async function filterOf(now: RecordReader, selection: Selection): Promise<Filter> {
  const { target_type: type, target_message_id: ref, target_published_revision: revision } = selection;
  const path = selection.target_claim_path;
  if (selection.standing_at !== undefined) {
    if ([type, ref, revision, path].some((given) => given !== undefined)) {
      throw new Refusal("invalid_request", "`standing_at` takes no other filter.", { field: "standing_at" });
    }
    const { event } = await now.require("publication", selection.standing_at, "standing_at");
    const cursors = (await standingCorrections(now))(event).map(({ cursor }) => cursor);
    return { id: { in: (await now.rows("correction", { cursor: { in: cursors } })).map(({ id }) => id) } };
  }
  const ofMessage = type === "message" || ref !== undefined;
  const ofPublication = type === "publication" || revision !== undefined || path !== undefined;
  if (ofMessage && ofPublication) {
    const hint = "Select by `target_message_id`, or by `target_published_revision` and `target_claim_path`.";
    const message = "A correction's target is a message or a publication, not both.";
    throw new Refusal("invalid_request", message, { field: "target_type" }, hint);
  }
  if (ofMessage) return { status: "message", parent: ref && ((await lookUp(now, [ref]))(ref)?.id ?? ref) };
  return { status: type, parent: revision?.toString(), subject: path && JSON.stringify(path) };
}

async function pageWithCount(window: Window, filter: Filter): Payload<CorrectionsReply> {
  const [corrections, position] = await pageOf(window, CORRECTIONS, filter, publishedRevisionOf);
  return { corrections, ...position, correction_count: await window.record.count("correction", filter) };
}

export async function readCorrections(now: RecordReader, selection: Selection): Payload<CorrectionsReply> {
  return pageWithCount(await windowOf(now, selection, publishedRevisions(now)), await filterOf(now, selection));
}

/** Returns one correction, with all the others that have exactly the same target. */
export async function readCorrection(now: RecordReader, { id, ...bounds }: DetailInput): Payload<CorrectionReply> {
  const window = await windowOf(now, bounds, publishedRevisions(now));
  const correction = await viewOf(window.record, CORRECTIONS, await window.record.require("correction", id));
  const { target, target_url } = correction;
  return { correction, target, target_url, ...(await pageWithCount(window, keysOfTarget(target))) };
}
