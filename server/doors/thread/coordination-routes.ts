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
    description:
      "A proposal binds nobody until the owner publishes it. A seated room needs a participant's token. A `request.progress` needs a published request. Its status `done` needs evidence or `unverified_explanation`, and reopening needs `reopen_reason`. A `panel.replace` replaces the whole panel. A `decision.supersession` is published only once its exact successor has been accepted, later than its predecessor. A correction stays through later publications for as long as its passage does. Unknown fields, empty strings and repeated sources are refused.",
    handle: ({ caller, room, body }) => caller.coordination.propose({ ...room, request: body }),
  }),
  route("POST /proposals/:id/revisions", {
    ...PROPOSING,
    id: "revise",
    summary: "Revise a proposal",
    description:
      "A revision cannot change `kind` or `request_id`. A published proposal cannot be revised, unless it is a decision that is only recommended.",
    body: inputs.reviseRequest,
    handle: ({ caller, room, params, body }) => caller.coordination.revise({ ...room, ...params, request: body }),
  }),
  route("POST /proposals/:id/withdraw", {
    ...RETRIABLE,
    id: "withdrawProposal",
    summary: "Withdraw your own proposal",
    description:
      "This is for good, and makes no other proposal stale. What was proposed under a bare label is withdrawn under that label. Over MCP, call `propose_coordination` with the `kind` `withdraw`.",
    body: inputs.withdrawRequest,
    example: { client_retry_id: "withdraw-1", actor_label: "Planner" },
    replies: { 201: replies.proposalWritten },
    handle: ({ caller, room, params, body }) => caller.coordination.withdraw({ ...room, ...params, request: body }),
  }),
  route("POST /requests/:id/reports", {
    ...RETRIABLE,
    id: "reportOnTask",
    summary: "Report on a task",
    description:
      "This proposes a `request.progress`. It is published at once if it is the owner's, or if the request was assigned with `POST /requests` and its worker reports with a token. A worker's report that withdraws the task, or comes after its end, waits for the owner.",
    body: inputs.taskReport,
    example: { client_retry_id: "report-1", actor_label: "Reviewer", status: "done", note: "All 40 checks pass." },
    replies: { 201: replies.taskWritten },
    handle: ({ caller, room, params, body }) => caller.coordination.reportOnTask({ ...room, ...params, request: body }),
  }),
  route("POST /disputes", {
    ...RETRIABLE,
    id: "dispute",
    summary: "Dispute an accepted decision, or withdraw an approval",
    description:
      "The accepted record never changes. What is said of it later stands in its `current_annotations`. An `approval_withdrawal` names an `approval_record_id`.",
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
  route("POST /requests", {
    ...RETRIABLE,
    id: "assignTask",
    summary: "Assign a task",
    description:
      "This proposes and publishes a `request.create`, and wakes its worker. The worker's reports are then published as they come, and wake the participant named by `actor_label`, or by a token sent with this call.",
    body: inputs.assignment,
    example: { client_retry_id: "assign-1", actor_label: "Planner", to: "Reviewer", task: "Run the release checks." },
    replies: { 201: replies.taskWritten },
    handle: ({ caller, room, body }) => caller.coordination.assignTask({ ...room, request: body }),
  }),
  route("POST /publish", {
    ...RETRIABLE,
    id: "publish",
    summary: "Publish an exact revision",
    description:
      "Both the request and the revision must be based on the current `published_revision`. A decision is published as a recommendation or an acceptance. An acceptance happens once, and needs, for each required label, a message whose `author` is exactly that label. A recommended revision can be accepted without a rebase.",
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
    description:
      "All are published, in order and each as a revision of its own, or none is. They do not make each other stale.",
    body: inputs.batchRequest,
    example: { client_retry_id: "batch-1", ...owned, proposals: [{ proposal_id: "PROPOSAL_ID", revision: 1 }] },
    replies: { 201: replies.batchWritten },
    handle: ({ caller, room, body }) => caller.coordination.publishBatch({ ...room, request: body }),
  }),
  route("POST /proposals/:id/reject", {
    ...RETRIABLE,
    id: "rejectProposal",
    summary: "Reject a proposal, with a reason",
    description:
      "This is for good, and leaves standing any earlier revision that is recommended. To drop a recommended decision, reject its published revision once no later one is pending.",
    body: inputs.rejectRequest,
    example: { client_retry_id: "reject-1", owner_label: "Release team", revision: 1, reason: "Monday is a holiday." },
    replies: { 201: replies.proposalWritten },
    handle: ({ caller, room, params, body }) => caller.coordination.reject({ ...room, ...params, request: body }),
  }),
  route("POST /proposals/:id/rebase", {
    ...RETRIABLE,
    id: "rebase",
    summary: "Move a stale proposal to the current revision",
    description: "This makes a new revision with the same words, sources and speaker, marked `rebased_by`.",
    body: inputs.rebaseRequest,
    example: { client_retry_id: "rebase-1", ...owned, revision: 1 },
    replies: { 201: replies.proposalWritten },
    handle: ({ caller, room, params, body }) => caller.coordination.rebase({ ...room, ...params, request: body }),
  }),
  route("POST /disputes/:id/review", {
    ...RETRIABLE,
    id: "reviewDispute",
    summary: "Review a dispute",
    description: "Either disposition resolves the dispute, and a later review replaces an earlier one.",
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
