import { Refusal } from "../platform/refusal";
import type { Context } from "../room/trpc";
import { append, refuseUnlessCurrent, staleRevision, type NewEvent } from "./append";
import type { Kind } from "./body.types";
import type { PublishInput, PublishRequest } from "./input.types";
import { RULES } from "./kinds/all-kinds";
import { revisionKey, withStatus, type Entry, type Logged, type Published, type Revision } from "./log";
import type { Payload } from "./paging";
import { isSettled, refuseUnlessNewest } from "./propose";
import type { RecordReader } from "./record-reader";
import type { PublishWritten } from "./reply.types";
import { proposalViewOf } from "./views/proposals";

function refuseWrongMode({ kind }: Revision, request: PublishRequest): void {
  const isDecision = kind === "decision.proposal";
  if (isDecision === Boolean(request.decision_publication)) return;
  const message = `\`decision_publication\` is ${isDecision ? "required" : "forbidden"} for a ${kind}.`;
  const hint = isDecision
    ? 'Send {"mode":"recommendation"}, or the mode acceptance with `owner_attestation` and `approvals`.'
    : "Leave `decision_publication` out.";
  throw new Refusal("invalid_request", message, { field: "decision_publication" }, hint);
}

/** Every publication makes the other proposals stale, and a published one stale too. */
async function refuseIfStale(record: RecordReader, newest: Entry<"proposal">, request: PublishRequest): Promise<void> {
  const { baseRevision, revision, proposalId } = newest.event.proposal;
  const current = record.access.room.publishedRevision;
  if (baseRevision === current) return;
  const settled = await isSettled(record, newest);
  if (newest.status === "published" && request.decision_publication?.mode === "acceptance") {
    if (settled) throw new Refusal("already_published", "This decision has already been accepted.");
    return;
  }
  if (newest.status === "published") {
    const hint = settled ? "Nothing more is needed: read the publication." : "Accept it, or revise it first.";
    throw staleRevision(`Revision ${revision} has already been published.`, current, baseRevision, hint);
  }
  throw staleRevision(
    `The proposal is based on published revision ${baseRevision}, and the record is at ${current}.`,
    current,
    baseRevision,
    `Rebase it on revision ${current}: POST coordination/proposals/${proposalId}/rebase under the manage link, or revise it with \`base_revision\` ${current}. Then publish revision ${revision + 1}.`,
  );
}

async function settle<Of extends Kind>(
  record: RecordReader,
  proposal: Revision<Of>,
  request: PublishRequest,
): Promise<NewEvent<Published<Of>>> {
  const kind: Of = proposal.kind;
  const { operation, outcome, filings } = await RULES[kind].publish(record, proposal, request);
  return { operation, filings, data: { type: "published", proposal, ownerLabel: request.owner_label, outcome } };
}

async function decide(record: RecordReader, request: PublishRequest): Promise<NewEvent<Published>> {
  refuseUnlessCurrent(record, request.base_revision);
  const newest = await record.require("proposal", request.proposal_id, "proposal_id");
  const exact = await record.require("revision", revisionKey(request.proposal_id, request.revision), "revision");
  const { proposal } = exact.event;
  refuseWrongMode(proposal, request);
  refuseUnlessNewest(newest.event.proposal, request.revision);
  await refuseIfStale(record, newest, request);

  const event = await settle<Kind>(record, proposal, request);
  event.filings.push(withStatus(newest, "published"), withStatus(exact, "published"), {
    list: "publication",
    id: String(request.base_revision + 1),
    subject: proposal.requestId,
  });
  return event;
}

async function reply(record: RecordReader, event: Logged<Published>): Payload<Omit<PublishWritten, "replayed">> {
  const { proposal } = event;
  const proposed = await record.require("proposal", proposal.proposalId);
  return {
    proposal: proposalViewOf(record, proposed.event, "published"),
    ...(await RULES[proposal.kind].show(record, event)),
  };
}

export function publish(context: Context, { request, ...ref }: PublishInput): Promise<PublishWritten> {
  return append(context, ref, {
    action: "manage",
    scope: "publish",
    request,
    decide: (record) => decide(record, request),
    reply,
  });
}
