import type { z } from "zod";
import type { DetailInput, proposalsInput, revisionInput } from "./input.types";
import { revisionKey, type Entry } from "./log";
import { pageOf, prefixed, viewOf, windowOf, type Payload } from "./paging";
import type { RecordReader } from "./record-reader";
import type { ProposalReply, ProposalsReply } from "./reply.types";
import { PROPOSALS, REVISIONS } from "./views/proposals";

export const revisionNumberOf = ({ event }: Entry<"revision" | "proposal">): number => event.proposal.revision;

export async function readProposals(now: RecordReader, input: z.infer<typeof proposalsInput>): Payload<ProposalsReply> {
  const filter = { subject: input.kind, status: input.status };
  const [proposals, position] = await pageOf(await windowOf(now, input), PROPOSALS, filter);
  return { proposals, ...position };
}

/** Here `after` and `through` count the proposal's revisions, and `through` reads at the moment that one was made. */
export async function readProposal(now: RecordReader, { id, ...bounds }: DetailInput): Payload<ProposalReply> {
  const window = await windowOf(now, bounds, {
    name: "revision",
    latest: revisionNumberOf(await now.require("proposal", id)),
    cursorOf: async (revision) => (await now.require("revision", revisionKey(id, revision))).cursor,
  });
  const proposal = await viewOf(window.record, PROPOSALS, await window.record.require("proposal", id));
  const [revisions, position] = await pageOf(window, REVISIONS, { parent: id }, revisionNumberOf);
  return { proposal, revisions, ...prefixed("revisions", position) };
}

export async function readRevision(now: RecordReader, input: z.infer<typeof revisionInput>): Payload<ProposalReply> {
  const { id, revision } = input;
  const proposal = await viewOf(now, REVISIONS, await now.require("revision", revisionKey(id, revision)));
  const position = { through: revision, next_after: revision, has_more: false };
  return { proposal, revisions: [proposal], ...prefixed("revisions", position) };
}
