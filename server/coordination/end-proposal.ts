import { nameKeyOf, quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import type { Context } from "../room/trpc";
import { append, type NewEvent } from "./append";
import type { RejectInput, WithdrawInput } from "./input.types";
import { inHistoryOf, revisionKey, withStatus, type Ended, type Entry, type Logged, type Speaker } from "./log";
import type { Payload } from "./paging";
import { readRevision } from "./read-proposals";
import type { RecordReader } from "./record-reader";
import type { ProposalReply, ProposalWritten } from "./reply.types";
import { ownerAs, speakerOf } from "./speaker";
import { hasEnded, refuseIfEnded, refuseUnlessNewest } from "./standing";

// Ending a proposal publishes nothing, so it makes no other proposal stale.

type Ending = Pick<Ended, "status" | "speaker">;
interface Asked {
  revision?: number | null;
  reason?: string | null;
}

function endingOf(exact: Entry<"revision">, { status, speaker }: Ending, { reason }: Asked): NewEvent<Ended> {
  return {
    operation: `proposal.${status}`,
    data: { type: "ended", proposal: exact.event.proposal, status, speaker, reason: reason ?? undefined },
    indexRows: [withStatus(exact, status), { list: "ending", id: exact.id }],
  };
}

async function end(record: RecordReader, id: string, ending: Ending, asked: Asked): Promise<NewEvent<Ended>> {
  const newest = await record.require("proposal", id);
  const recommended = await record.find("decision", { id, status: "recommended" });
  // Only the owner can drop a recommendation, since the owner published it. A pending revision must be ended first.
  const mayDrop = ending.status === "rejected" && newest.status !== "pending";
  const dropped = mayDrop && recommended?.event.proposal.revision === asked.revision ? recommended : undefined;
  const { proposal } = (dropped ?? newest).event;
  if (!dropped) {
    if (asked.revision) refuseUnlessNewest(proposal, asked.revision);
    refuseIfEnded(newest);
    if (newest.status === "published") {
      const message = `This proposal has been published, and can no longer be ${ending.status}.`;
      throw new Refusal("already_published", message, {}, recommended && "Ask the owner to drop it, by rejecting it.");
    }
  }
  const event = endingOf(await record.require("revision", revisionKey(id, proposal.revision)), ending, asked);
  if (!hasEnded(newest)) event.indexRows.push(withStatus(newest, ending.status));
  if (dropped) event.indexRows.push(withStatus(dropped, "dropped"));
  if (proposal.kind === "decision.proposal") event.indexRows.push(inHistoryOf(id, record.through + 1));
  return event;
}

function reply(record: RecordReader, { proposal }: Logged<Ended>): Payload<ProposalReply> {
  return readRevision(record, { roomId: record.access.room.id, id: proposal.proposalId, revision: proposal.revision });
}

export function reject(context: Context, { id, request, ...ref }: RejectInput): Promise<ProposalWritten> {
  const decide = (record: RecordReader): Promise<NewEvent<Ended>> =>
    end(record, id, { status: "rejected", speaker: ownerAs(request.owner_label) }, request);
  return append(context, ref, { action: "manage", scope: `reject ${id}`, request, decide, reply });
}

/** A proposal made with a credential needs the same credential. One made with only a label needs the same label. */
function isSamePerson(author: Speaker, speaker: Speaker): boolean {
  if (author.authority !== speaker.authority) return false;
  if (author.authority === "management") return true;
  return author.id ? author.id === speaker.id : nameKeyOf(author.label) === nameKeyOf(speaker.label);
}

export function withdraw(context: Context, { id, request, ...ref }: WithdrawInput): Promise<ProposalWritten> {
  async function decide(record: RecordReader): Promise<NewEvent<Ended>> {
    const speaker = speakerOf(record.access, request.actor_label);
    const author = (await record.require("revision", revisionKey(id, 1))).event.proposal.speaker;
    if (!isSamePerson(author, speaker)) {
      const hint = "Ask its author to withdraw it, or the owner to reject it.";
      throw new Refusal("not_author", `Only its author, ${quoted(author.label)}, may withdraw a proposal.`, {}, hint);
    }
    return end(record, id, { status: "withdrawn", speaker }, request);
  }
  return append(context, ref, { action: "propose", scope: `withdraw ${id}`, request, decide, reply });
}
