import { randomUUID } from "node:crypto";
import { nameKeyOf } from "../platform/names";
import type { Context } from "../room/trpc";
import { append, type NewEvent } from "./append";
import type { Content } from "./body.types";
import type { AssignInput, TaskReport, TaskReportInput } from "./input.types";
import { isEnded } from "./kinds/request";
import type { Logged, Proposed, Published } from "./log";
import { viewOf, type Payload } from "./paging";
import { proposalEvent } from "./propose";
import { publicationEvent } from "./publish";
import type { RecordReader } from "./record-reader";
import type { TaskWritten } from "./reply.types";
import { speakerOf } from "./speaker";
import { REQUESTS } from "./views/requests";

// A task is a request that the owner proposes and publishes in one call. With it, the owner agrees beforehand to publish
// its worker's reports. The record gets the same two events as if each had been sent by itself.

interface Proposal {
  content: Content;
  label: string | null | undefined;
  /** The owner's label to publish it under. Without one, it stays a proposal. */
  publisher: string | undefined;
}

type TaskEvent = Proposed | Published;

async function reply(record: RecordReader, event: Logged<TaskEvent>): Payload<Omit<TaskWritten, "replayed">> {
  const request = await record.require("request", String(event.proposal.requestId));
  return {
    request: await viewOf(record, REQUESTS, request),
    proposal_id: event.proposal.proposalId,
    published: event.type === "published",
  };
}

function proposeAndPublish(
  context: Context,
  { request, ...ref }: AssignInput | TaskReportInput,
  write: { action: "manage" | "propose"; scope: string; plan: (record: RecordReader) => Promise<Proposal> | Proposal },
): Promise<TaskWritten> {
  let proposed: NewEvent<Proposed>;
  let publisher: string | undefined;
  const based = ({ access }: RecordReader) => ({
    client_retry_id: randomUUID(),
    base_revision: access.room.publishedRevision,
  });
  async function proposeFirst(record: RecordReader): Promise<NewEvent<Proposed> | undefined> {
    const { content, label, ...plan } = await write.plan(record);
    proposed = await proposalEvent(record, {
      ...based(record),
      ...content,
      actor_label: label,
      source_message_ids: [],
    });
    publisher = plan.publisher;
    return publisher ? { ...proposed, isQuiet: true } : undefined;
  }
  async function decide(record: RecordReader): Promise<NewEvent<TaskEvent>> {
    if (!publisher) return proposed;
    const { proposalId, revision } = proposed.data.proposal;
    const event = await publicationEvent(record, {
      ...based(record),
      proposal_id: proposalId,
      revision,
      owner_label: publisher,
    });
    return { ...event, data: { ...event.data, isTask: true } };
  }
  return append(context, ref, { ...write, request, before: [proposeFirst], decide, reply });
}

/** An owner who also holds a seat speaks under that seat's name, so that the reports wake it. */
const ownersLabel = ({ access }: RecordReader, given: string | null | undefined): string =>
  speakerOf(access, access.participant?.name ?? given).label;

export function assignTask(context: Context, input: AssignInput): Promise<TaskWritten> {
  const { to, task, done_when: criteria, actor_label } = input.request;
  const body = {
    title: task,
    owner_label: to,
    requested_output: task,
    unknowns: [],
    completion_criteria: criteria ? [criteria] : [],
    decision_impact: "Not stated.",
  };
  const plan = (record: RecordReader): Proposal => {
    const label = ownersLabel(record, actor_label);
    return { content: { kind: "request.create", body }, label, publisher: label };
  };
  return proposeAndPublish(context, input, { action: "manage", scope: "assign", plan });
}

function progressOf(id: string, { status, note, url }: TaskReport, isReopened: boolean): Content<"request.progress"> {
  const blockers = status === "blocked" ? [note] : [];
  const body = {
    request_id: id,
    status,
    blockers,
    evidence: url ? [{ artifact_url: url, reported_verification: note, remaining_blockers: blockers }] : [],
    unverified_explanation: url || status === "blocked" ? undefined : note,
    reopen_reason: isReopened ? note : undefined,
  };
  return { kind: "request.progress", body };
}

/** Anyone else's report stays a proposal, as does one that withdraws the task or comes after its end. */
export function reportOnTask(context: Context, input: TaskReportInput): Promise<TaskWritten> {
  const { id, request: report } = input;
  async function plan(record: RecordReader): Promise<Proposal> {
    const { subject: worker, status, event, cursor } = await record.require("request", id, "request_id");
    const content = progressOf(id, report, isEnded(status) && !isEnded(report.status));
    if (record.access.isOwner) {
      const label = ownersLabel(record, report.actor_label);
      return { content, label, publisher: label };
    }
    const createdAt = event.outcome?.createdCursor ?? cursor;
    const creation = (await record.events<Published>([createdAt]))(createdAt);
    const { label, authenticated } = speakerOf(record.access, report.actor_label);
    const isWorker = authenticated && nameKeyOf(label) === nameKeyOf(worker ?? "");
    const isAgreedTo = creation.isTask && isWorker && !isEnded(status) && report.status !== "withdrawn";
    return { content, label, publisher: isAgreedTo ? creation.ownerLabel : undefined };
  }
  return proposeAndPublish(context, input, { action: "propose", scope: `report ${id}`, plan });
}
