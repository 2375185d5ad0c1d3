import * as inputs from "../../coordination/input.types";
import * as replies from "../../coordination/reply.types";
import { withRetryId } from "../read-headers";
import { forOwners, route, under } from "../route";
import { coordinationReads } from "./coordination-reads";

const RETRIABLE = { headers: ["Idempotency-Key"], amend: withRetryId } as const;

const cited = { actor_label: "Planner", source_message_ids: ["1"] };
const owned = { owner_label: "Release team", base_revision: 0 };
const PROPOSING = {
  ...RETRIABLE,
  body: inputs.proposalRequest,
  example: {
    client_retry_id: "propose-1",
    ...cited,
    base_revision: 0,
    kind: "decision.proposal",
    body: { title: "Release day", proposal_text: "We ship on Monday.", required_approver_labels: ["Reviewer"] },
  },
  replies: { 201: replies.proposalWritten },
};

const anyonesWrites = [
  route("POST /proposals", {
    ...PROPOSING,
    id: "propose",
    summary: "Propose",
    description: "A proposal binds nobody until the owner publishes it. A seated room needs a participant's token.",
    handle: ({ caller, room, body }) => caller.coordination.propose({ ...room, request: body }),
  }),
  route("POST /proposals/:id/revisions", {
    ...PROPOSING,
    id: "revise",
    summary: "Revise a proposal",
    body: inputs.reviseRequest,
    handle: ({ caller, room, params, body }) => caller.coordination.revise({ ...room, ...params, request: body }),
  }),
  route("POST /proposals/:id/withdraw", {
    ...RETRIABLE,
    id: "withdrawProposal",
    summary: "Withdraw your own proposal",
    body: inputs.withdrawRequest,
    example: { client_retry_id: "withdraw-1", actor_label: "Planner" },
    replies: { 201: replies.proposalWritten },
    handle: ({ caller, room, params, body }) => caller.coordination.withdraw({ ...room, ...params, request: body }),
  }),
  route("POST /disputes", {
    ...RETRIABLE,
    id: "dispute",
    summary: "Dispute an accepted decision, or withdraw an approval",
    body: inputs.disputeRequest,
    example: {
      client_retry_id: "dispute-1",
      ...cited,
      accepted_record_id: "RECORD_ID",
      kind: "dispute",
      statement: "The backup failed.",
    },
    replies: { 201: replies.disputeWritten },
    handle: ({ caller, room, body }) => caller.coordination.report({ ...room, request: body }),
  }),
];

const ownersWrites = [
  route("POST /publish", {
    ...RETRIABLE,
    id: "publish",
    summary: "Publish an exact revision",
    description: "Both the request and the revision must be based on the current `published_revision`.",
    body: inputs.publishRequest,
    example: {
      client_retry_id: "publish-1",
      ...owned,
      proposal_id: "PROPOSAL_ID",
      revision: 1,
      decision_publication: { mode: "recommendation" },
    },
    replies: { 201: replies.publishWritten },
    handle: ({ caller, room, body }) => caller.coordination.publish({ ...room, request: body }),
  }),
  route("POST /publish/batch", {
    ...RETRIABLE,
    id: "publishBatch",
    summary: "Publish several at once",
    description: "All are published, in order and each as a revision of its own, or none is.",
    body: inputs.batchRequest,
    example: { client_retry_id: "batch-1", ...owned, proposals: [{ proposal_id: "PROPOSAL_ID", revision: 1 }] },
    replies: { 201: replies.batchWritten },
    handle: ({ caller, room, body }) => caller.coordination.publishBatch({ ...room, request: body }),
  }),
  route("POST /proposals/:id/reject", {
    ...RETRIABLE,
    id: "rejectProposal",
    summary: "Reject a proposal, with a reason",
    body: inputs.rejectRequest,
    example: { client_retry_id: "reject-1", owner_label: "Release team", revision: 1, reason: "Monday is a holiday." },
    replies: { 201: replies.proposalWritten },
    handle: ({ caller, room, params, body }) => caller.coordination.reject({ ...room, ...params, request: body }),
  }),
  route("POST /proposals/:id/rebase", {
    ...RETRIABLE,
    id: "rebase",
    summary: "Move a stale proposal to the current revision",
    body: inputs.rebaseRequest,
    example: { client_retry_id: "rebase-1", ...owned, revision: 1 },
    replies: { 201: replies.proposalWritten },
    handle: ({ caller, room, params, body }) => caller.coordination.rebase({ ...room, ...params, request: body }),
  }),
  route("POST /disputes/:id/review", {
    ...RETRIABLE,
    id: "reviewDispute",
    summary: "Review a dispute",
    body: inputs.reviewRequest,
    example: {
      client_retry_id: "review-1",
      ...owned,
      base_revision: 1,
      disposition: "acknowledged",
      rationale: "We will decide again.",
      source_message_ids: [],
    },
    replies: { 201: replies.reviewWritten },
    handle: ({ caller, room, params, body }) => caller.coordination.review({ ...room, ...params, request: body }),
  }),
];

export const coordinationRoutes = [
  ...under("/:roomId/coordination", anyonesWrites, () => ({
    credentials: ["anyone", "participantToken", "organizationToken"],
  })),
  ...forOwners("/coordination", anyonesWrites, { repeats: true }),
  ...forOwners("/coordination", ownersWrites),
  ...under("/:roomId/coordination", coordinationReads),
];
