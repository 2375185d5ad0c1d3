import { nameKeyOf, quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import type { Context } from "../room/trpc";
import { append, type NewEvent } from "./append";
import type { RejectInput, WithdrawInput } from "./input.types";
import { inHistoryOf, revisionKey, withStatus, type Ended, type Logged, type Speaker } from "./log";
import type { Payload } from "./paging";
import { readRevision } from "./read-proposals";
import type { RecordReader } from "./record-reader";
import type { ProposalReply, ProposalWritten } from "./reply.types";
import { ownerAs, speakerOf } from "./speaker";
import { refuseIfEnded, refuseUnlessNewest } from "./standing";

// Ending a proposal publishes nothing, so it makes no other proposal stale.

async function end(
  record: RecordReader,
  id: string,
  { status, speaker }: Pick<Ended, "status" | "speaker">,
  { revision, reason }: { revision?: number | null; reason?: string | null },
): Promise<NewEvent<Ended>> {
  const newest = await record.require("proposal", id);
  const { proposal } = newest.event;
  if (revision) refuseUnlessNewest(proposal, revision);
  refuseIfEnded(newest);
  if (newest.status === "published") {
    throw new Refusal("already_published", `This proposal has been published, and can no longer be ${status}.`);
  }
  const key = revisionKey(id, proposal.revision);
  return {
    operation: `proposal.${status}`,
    data: { type: "ended", proposal, status, speaker, reason: reason ?? undefined },
    filings: [
      withStatus(newest, status),
      withStatus(await record.require("revision", key), status),
      { list: "ending", id: key },
      ...(proposal.kind === "decision.proposal" ? [inHistoryOf(id, record.through + 1)] : []),
    ],
  };
}

function reply(record: RecordReader, { proposal }: Logged<Ended>): Payload<ProposalReply> {
  return readRevision(record, { roomId: record.access.room.id, id: proposal.proposalId, revision: proposal.revision });
}

export function reject(context: Context, { id, request, ...ref }: RejectInput): Promise<ProposalWritten> {
  const decide = (record: RecordReader): Promise<NewEvent<Ended>> =>
    end(record, id, { status: "rejected", speaker: ownerAs(request.owner_label) }, request);
  return append(context, ref, { action: "manage", scope: `reject ${id}`, request, decide, reply });
}

/** What was proposed with a credential takes that credential. What was proposed under a bare label takes the label. */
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
