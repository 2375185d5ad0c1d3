import { isRefusal, Refusal } from "../platform/refusal";
import type { Context } from "../room/trpc";
import { append, refuseUnlessCurrent, staleRevision, type NewEvent } from "./append";
import type { Kind } from "./body.types";
import type { BatchInput, PublishInput, PublishRequest } from "./input.types";
import { RULES } from "./kinds/all-kinds";
import { revisionKey, withStatus, type Entry, type Logged, type Published, type Revision } from "./log";
import { viewsOf, type Payload } from "./paging";
import type { RecordReader } from "./record-reader";
import type { BatchWritten, PublishWritten } from "./reply.types";
import { hasEnded, isSettled, refuseIfEnded, refuseUnlessNewest } from "./standing";
import { proposalViewOf } from "./views/proposals";
import { PUBLICATIONS } from "./views/publications";

function refuseWrongMode({ kind }: Revision, request: PublishRequest): void {
  const isDecision = kind === "decision.proposal";
  if (isDecision === Boolean(request.decision_publication)) return;
  const message = `\`decision_publication\` is ${isDecision ? "required" : "forbidden"} for a ${kind}.`;
  const hint = isDecision
    ? 'Send {"mode":"recommendation"}, or the mode acceptance with `owner_attestation` and `approvals`.'
    : "Leave `decision_publication` out.";
  throw new Refusal("invalid_request", message, { field: "decision_publication" }, hint);
}

/** Refuses a proposal that is already published, or that was based on an earlier published revision. */
async function refuseIfStale(record: RecordReader, exact: Entry<"revision">, request: PublishRequest): Promise<void> {
  const { baseRevision, revision, proposalId } = exact.event.proposal;
  const current = request.base_revision;
  if (exact.status === "published") {
    const settled = await isSettled(record, await record.require("proposal", proposalId));
    if (request.decision_publication?.mode === "acceptance") {
      if (settled) throw new Refusal("already_published", "This decision has already been accepted.");
      return;
    }
    const hint = settled ? "Nothing more is needed: read the publication." : "Accept it, or revise it first.";
    throw staleRevision(`Revision ${revision} has already been published.`, current, baseRevision, hint);
  }
  if (baseRevision === current || request.allow_stale) return;
  throw staleRevision(
    `The proposal is based on published revision ${baseRevision}, and the record is at ${current}.`,
    current,
    baseRevision,
    `Rebase it on revision ${current}: POST coordination/proposals/${proposalId}/rebase under the manage link, or revise it with \`base_revision\` ${current}. Then publish revision ${revision + 1}. Or send \`allow_stale\` true.`,
  );
}

async function settle<Of extends Kind>(
  record: RecordReader,
  proposal: Revision<Of>,
  request: PublishRequest,
): Promise<NewEvent<Published<Of>>> {
  const kind: Of = proposal.kind;
  const { operation, outcome, indexRows } = await RULES[kind].publish(record, proposal, request);
  return { operation, indexRows, data: { type: "published", proposal, ownerLabel: request.owner_label, outcome } };
}

/** A recommendation can still be accepted once the revision that was to replace it has ended. */
async function fallsBackOn(record: RecordReader, newest: Entry<"proposal">, revision: number): Promise<boolean> {
  if (!hasEnded(newest)) return false;
  return (await record.find("decision", { id: newest.id }))?.event.proposal.revision === revision;
}

/** The request's `base_revision` is what the owner saw, before any earlier publications of the same batch. */
export async function publicationEvent(record: RecordReader, request: PublishRequest): Promise<NewEvent<Published>> {
  const newest = await record.require("proposal", request.proposal_id, "proposal_id");
  const exact = await record.require("revision", revisionKey(request.proposal_id, request.revision), "revision");
  const { proposal } = exact.event;
  refuseWrongMode(proposal, request);
  const isFallback = await fallsBackOn(record, newest, request.revision);
  if (!isFallback) refuseUnlessNewest(newest.event.proposal, request.revision);
  refuseIfEnded(exact);
  await refuseIfStale(record, exact, request);

  const event = await settle<Kind>(record, proposal, request);
  if (!isFallback) event.indexRows.push(withStatus(newest, "published"));
  event.indexRows.push(withStatus(exact, "published"), {
    list: "publication",
    id: String(record.access.room.publishedRevision + 1),
    subject: proposal.requestId,
  });
  return event;
}

async function reply(record: RecordReader, event: Logged<Published>): Payload<Omit<PublishWritten, "replayed">> {
  const { proposal } = event;
  const proposed = await record.require("revision", revisionKey(proposal.proposalId, proposal.revision));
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
    decide(record) {
      refuseUnlessCurrent(record, request.base_revision);
      return publicationEvent(record, request);
    },
    reply,
  });
}

function refuseBatchAt(index: number, error: unknown): never {
  if (!isRefusal(error)) throw error;
  const message = `Nothing was published. Number ${index + 1} of \`proposals\`: ${error.message}`;
  const field = ["proposals", index, error.details.field].filter((part) => part !== undefined).join(".");
  throw new Refusal(error.reason, message, { ...error.details, field }, error.hint);
}

/** Publishes all of the proposals or none of them, in order, each as its own revision. */
export function publishBatch(context: Context, { request, ...ref }: BatchInput): Promise<BatchWritten> {
  const { proposals, ...common } = request;
  const stepAt = (index: number) => (record: RecordReader) => {
    if (index === 0) refuseUnlessCurrent(record, request.base_revision);
    const one = { ...common, ...proposals[index] } as PublishRequest;
    return publicationEvent(record, one).catch((error: unknown) => refuseBatchAt(index, error));
  };
  return append(context, ref, {
    action: "manage",
    scope: "batch",
    request,
    before: proposals.slice(0, -1).map((_, index) => stepAt(index)),
    decide: stepAt(proposals.length - 1),
    reply: async (record) => ({
      publications: await viewsOf(record, PUBLICATIONS, await record.entries("publication", {}, -proposals.length)),
    }),
  });
}
