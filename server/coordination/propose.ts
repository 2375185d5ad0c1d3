import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { hasScope } from "../accounts/organizations/permissions";
import { Refusal } from "../platform/refusal";
import { rulesOf } from "../room/admission";
import type { Context } from "../room/trpc";
import { append, refuseUnlessCurrent, type NewEvent } from "./append";
import type { Content, Kind } from "./body.types";
import { evidenceAuthorsOf } from "./evidence";
import type { ProposalRequest, ProposeInput, RebaseInput, ReviseInput } from "./input.types";
import { RULES } from "./kinds/all-kinds";
import { inHistoryOf, revisionKey, withStatus, type Entry, type Logged, type Proposed, type Revision } from "./log";
import { pageOf, prefixed, windowOf, type Payload } from "./paging";
import { revisionNumberOf } from "./read-proposals";
import type { RecordReader } from "./record-reader";
import type { ProposalReply, ProposalWritten } from "./reply.types";
import { citeAll } from "./sources";
import { speakerOf } from "./speaker";
import { hasEnded, isSettled, refuseIfEnded, refuseUnlessNewest } from "./standing";
import { proposalViewOf, REVISIONS } from "./views/proposals";

const ANSWERED_REVISIONS = 20;

async function admitted<Of extends Kind>(record: RecordReader, { kind, body }: Content<Of>): Promise<Content<Of>> {
  return { kind, body: (await RULES[kind].admit?.(record, body)) ?? body };
}

async function compose(record: RecordReader, request: ProposalRequest, previous?: Revision): Promise<Revision> {
  const { room } = record.access;
  const speaker = speakerOf(record.access, request.actor_label);
  if (request.base_revision > room.publishedRevision) {
    const message = `\`base_revision\` is ${request.base_revision}, and the record is only at ${room.publishedRevision}.`;
    const hint = `Send \`base_revision\` ${room.publishedRevision}.`;
    throw new Refusal("cursor_ahead", message, { field: "base_revision" }, hint);
  }
  const sources = await citeAll(record, request.source_message_ids);
  const content = await admitted<Kind>(record, request);
  const newRequestId = content.kind === "request.create" ? randomUUID() : null;
  const sameWords = previous && isDeepStrictEqual(previous.body, JSON.parse(JSON.stringify(content.body)));
  return {
    ...content,
    proposalId: previous?.proposalId ?? randomUUID(),
    revision: (previous?.revision ?? 0) + 1,
    requestId: content.kind === "request.progress" ? content.body.request_id : (previous?.requestId ?? newRequestId),
    baseRevision: request.base_revision,
    speaker,
    authorId: previous ? previous.authorId : speaker.id,
    sources,
    wordedAfterSeq: sameWords ? previous.wordedAfterSeq : room.latestSeq,
    evidenceBy: await evidenceAuthorsOf(record, content, speaker, previous),
  };
}

async function eventOf(record: RecordReader, proposal: Revision): Promise<NewEvent<Proposed>> {
  const { proposalId, revision, kind, requestId } = proposal;
  const before = revision > 1 ? await record.require("revision", revisionKey(proposalId, revision - 1)) : null;
  const status = "pending";
  return {
    operation: "proposal.created",
    data: { type: "proposed", proposal },
    indexRows: [
      { list: "proposal", id: proposalId, subject: kind, status },
      { list: "revision", id: revisionKey(proposalId, revision), parent: proposalId, subject: requestId, status },
      ...(before?.status === "pending" ? [withStatus(before, "superseded")] : []),
      ...(kind === "decision.proposal" ? [inHistoryOf(proposalId, record.through + 1)] : []),
    ],
  };
}

async function reply(record: RecordReader, event: Logged<Proposed>): Payload<ProposalReply> {
  const { proposalId, revision } = event.proposal;
  const { member } = record.access;
  // A token that may only write must not read the earlier revisions.
  const filter = member && !hasScope(member, "msg:read") ? { id: revisionKey(proposalId, revision) } : {};
  const window = { ...(await windowOf(record, { after: 0, limit: ANSWERED_REVISIONS })), through: revision };
  const [revisions, position] = await pageOf(window, REVISIONS, { parent: proposalId, ...filter }, revisionNumberOf);
  return { proposal: proposalViewOf(record, event, "pending"), revisions, ...prefixed("revisions", position) };
}

async function newestRevisable(record: RecordReader, proposalId: string): Promise<Entry<"proposal">> {
  const entry = await record.require("proposal", proposalId);
  if (await isSettled(record, entry)) {
    throw new Refusal("already_published", "This proposal has been published, and can no longer be revised.");
  }
  // A recommended decision can still be revised after its newest revision was rejected or withdrawn.
  const recommended = { id: proposalId, status: "recommended" };
  if (hasEnded(entry) && (await record.count("decision", recommended)) === 0) refuseIfEnded(entry);
  return entry;
}

function refuseIfChanged(field: string, before: string | null, now: string): void {
  if (before === now) return;
  const hint = `Keep \`${field}\` as ${before ?? "it was"}, or make a new proposal.`;
  throw new Refusal("revision_mismatch", `A revision cannot change \`${field}\`.`, { field }, hint);
}

export async function proposalEvent(record: RecordReader, request: ProposalRequest): Promise<NewEvent<Proposed>> {
  return eventOf(record, await compose(record, request));
}

export function propose(context: Context, { request, ...ref }: ProposeInput): Promise<ProposalWritten> {
  const decide = (record: RecordReader): Promise<NewEvent<Proposed>> => proposalEvent(record, request);
  return append(context, ref, { action: "propose", scope: "propose", request, decide, reply });
}

export function revise(context: Context, { id, request, ...ref }: ReviseInput): Promise<ProposalWritten> {
  async function decide(record: RecordReader): Promise<NewEvent<Proposed>> {
    const { access } = record;
    const previous = (await newestRevisable(record, id)).event.proposal;
    const isOpenToAll = access.isOwner || !rulesOf(access.room).hasSeats;
    if (!isOpenToAll && speakerOf(access, null).id !== previous.authorId) {
      throw new Refusal("not_author", "In a seated room, only a proposal's author or the owner may revise it.");
    }
    if (request.revision) refuseUnlessNewest(previous, request.revision);
    refuseIfChanged("kind", previous.kind, request.kind);
    if (request.kind === "request.progress") {
      refuseIfChanged("body.request_id", previous.requestId, request.body.request_id);
    }
    return eventOf(record, await compose(record, request, previous));
  }
  return append(context, ref, { action: "propose", scope: `revise ${id}`, request, decide, reply });
}

/** Bases a proposal on the current published revision. Its content, sources and speaker do not change. */
export function rebase(context: Context, { id, request, ...ref }: RebaseInput): Promise<ProposalWritten> {
  async function decide(record: RecordReader): Promise<NewEvent<Proposed>> {
    refuseUnlessCurrent(record, request.base_revision);
    const newest = await newestRevisable(record, id);
    const previous = newest.event.proposal;
    refuseUnlessNewest(previous, request.revision);
    refuseIfEnded(newest);
    await admitted<Kind>(record, previous);
    const changes = { revision: previous.revision + 1, baseRevision: request.base_revision };
    return eventOf(record, { ...previous, ...changes, rebasedBy: request.owner_label });
  }
  return append(context, ref, { action: "manage", scope: `rebase ${id}`, request, decide, reply });
}
