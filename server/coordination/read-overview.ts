import { LRUCache } from "lru-cache";
import type { Context } from "../room/trpc";
import { requestStatus, type RequestStatus } from "./body.types";
import { requestTitleOf, titleOf } from "./content";
import type { Corrected } from "./field.types";
import type { MomentInput } from "./input.types";
import type { Keys, List } from "./log";
import { momentOf, openRecord, replyFrom, viewsOf, type Listing } from "./paging";
import type { Filter, RecordReader } from "./record-reader";
import type { Overview, OverviewReply } from "./reply.types";
import { CORRECTIONS } from "./views/corrections";
import { DECISIONS } from "./views/decisions";
import { currentPanelOf } from "./views/panels";
import { excerptOf, PREVIEWS } from "./views/parts";
import { PROPOSALS } from "./views/proposals";
import { REQUESTS } from "./views/requests";

type Preview = Corrected & { published_revision: number; detail_url: string };

/** Returns a list's newest items, and a function that counts all of its items. */
async function summarize<Of extends List, Item>(
  record: RecordReader,
  listing: Listing<Of, Item>,
  by: keyof Keys,
  filter: Filter = {},
): Promise<[newest: Item[], count: (keys?: Partial<Keys>) => number]> {
  if (record.through === 0) return [[], () => 0];
  const entries = await record.entries(listing.list, filter, -PREVIEWS);
  return [await viewsOf(record, listing, entries.reverse()), await record.tally(listing.list, filter, [by])];
}

function pick<From, Key extends keyof From>(from: From, ...keys: Key[]): Pick<From, Key> {
  return Object.fromEntries(keys.map((key) => [key, from[key]])) as Pick<From, Key>;
}

function previewOf(record: RecordReader, view: Preview): Preview {
  return {
    ...pick(view, "published_revision", "detail_url", "correction_count", "corrections_url"),
    corrections: view.corrections?.map((each) => ({ ...each, text: excerptOf(record, each.text) })),
  };
}

async function overviewOf(record: RecordReader): Promise<Overview> {
  const [proposals, pending] = await summarize(record, PROPOSALS, "subject", { status: "pending" });
  const [requests, countRequests] = await summarize(record, REQUESTS, "status");
  const [decisions, countDecisions] = await summarize(record, DECISIONS, "status");
  const [corrections, countCorrections] = await summarize(record, CORRECTIONS, "status");
  const panel = record.through > 0 ? await currentPanelOf(record) : { panel: null, panel_published_revision: null };
  const ended = record.through > 0 ? await record.count("proposal", { status: { in: ["rejected", "withdrawn"] } }) : 0;
  const byStatus = requestStatus.options.map((status) => [status, countRequests({ status })]);
  return {
    empty: !panel.panel && pending() + ended + countRequests() + countDecisions() + countCorrections() === 0,
    ...panel,
    pending_proposal_count: pending(),
    pending_request_proposal_count: pending({ subject: "request.create" }) + pending({ subject: "request.progress" }),
    pending_panel_proposal_count: pending({ subject: "panel.replace" }),
    pending_proposals: proposals.map((proposal) => ({
      title: titleOf(proposal),
      ...pick(proposal, "proposal_id", "revision", "kind", "status", "base_revision", "request_id"),
      ...pick(proposal, "actor_label", "authority_class", "authenticated", "created_at", "detail_url"),
    })),
    ended_proposal_count: ended,
    published_request_count: countRequests(),
    request_status_counts: Object.fromEntries(byStatus) as Record<RequestStatus, number>,
    published_requests: requests.map((request) => ({
      title: requestTitleOf(request.body),
      owner_label: request.body.owner_label,
      ...pick(request, "request_id", "status", "updated_at"),
      ...previewOf(record, request),
    })),
    decision_count: countDecisions(),
    accepted_decision_count: countDecisions({ status: "accepted" }),
    recommended_decision_count: countDecisions({ status: "recommended" }),
    decision_summaries: decisions.map((decision) => ({
      ...pick(decision, "title", "decision_id", "state", "required_approver_labels", "latest_proposal_revision"),
      ...pick(decision, "accepted_record_id", "attestation", "contested"),
      ...previewOf(record, decision),
      ...(decision.current_annotations &&
        pick(decision.current_annotations, "superseded", "acknowledged_report_count", "withdrawn_approvals")),
    })),
    unresolved_report_count: decisions.length > 0 ? await record.count("dispute", { status: "unresolved" }) : 0,
    correction_count: countCorrections(),
    correction_summaries: corrections.map((correction) => ({
      ...pick(correction, "correction_id", "target", "target_url", "reporter_label", "owner_label"),
      ...pick(correction, "publication_revision", "detail_url"),
      correction_text: excerptOf(record, correction.correction_text),
    })),
    proposals_url: record.url("proposals"),
    requests_url: record.url("requests"),
    decisions_url: record.url("decisions"),
    corrections_url: record.url("corrections"),
    panel_url: record.url("panel"),
    panel_history_url: record.url("panel/history"),
  };
}

/** Overviews are cached, because every read of a room includes one and the overview at a given event never changes. */
const overviews = new LRUCache<string, Overview>({
  maxSize: 8 * 1024 * 1024,
  sizeCalculation: (overview) => JSON.stringify(overview).length,
});

export async function readOverview(context: Context, input: MomentInput): Promise<OverviewReply> {
  const now = await openRecord(context, input);
  const record = await momentOf(now, input.through);
  const key = `${record.roomUrl} ${record.through}`;
  const overview = overviews.get(key) ?? (await overviewOf(record));
  if (record.through > 0) overviews.set(key, overview);
  return replyFrom(now, overview);
}
