import { z } from "zod";
import * as inputs from "../../../coordination/input.types";
import * as replies from "../../../coordination/reply.types";
import { errorReply } from "../../thread/thread.types";
import { forOwners, under, type Route, type Routes, type Section } from "./route";
import { UNCHANGED } from "./thread-section";

const IN_THE_PATH = ["roomId", "manageToken", "id", "recordId"];

function read(id: string, summary: string, input: z.ZodObject, reply: z.ZodType): Route {
  const query = z.object(
    Object.fromEntries(Object.entries(input.shape).filter(([name]) => !IN_THE_PATH.includes(name))),
  );
  return { id, summary, query, headers: ["If-None-Match"], replies: { 200: reply, ...UNCHANGED } };
}

const correctionsInput = inputs.correctionsInput.extend({
  target_claim_path: z.string().optional().describe('A JSON list, such as `["artifacts",0]`.'),
});
const publicationInput = inputs.publicationInput.omit({ revision: true });

const reads: Routes = {
  "GET /": read("readOverview", "Read the overview", inputs.momentInput, replies.overviewReply),
  "GET /events": read("listEvents", "List events, or wait for one", inputs.eventsInput, replies.eventsReply),
  "GET /proposals": read("listProposals", "List proposals", inputs.proposalsInput, replies.proposalsReply),
  "GET /proposals/{id}": read(
    "readProposal",
    "Read a proposal and its revisions",
    inputs.detailInput,
    replies.proposalReply,
  ),
  "GET /proposals/{id}/revisions/{revision}": read(
    "readRevision",
    "Read one revision",
    z.object(),
    replies.proposalReply,
  ),
  "GET /requests": read("listRequests", "List published requests", inputs.requestsInput, replies.requestsReply),
  "GET /requests/{id}": read("readRequest", "Read a request and its history", inputs.detailInput, replies.requestReply),
  "GET /panel": read("readPanel", "Read the panel", inputs.panelInput, replies.panelReply),
  "GET /panel/history": read("readPanelHistory", "List earlier panels", inputs.pageInput, replies.panelHistoryReply),
  "GET /decisions": read("listDecisions", "List decisions", inputs.pageInput, replies.decisionsReply),
  "GET /decisions/{id}": read(
    "readDecision",
    "Read a decision and its positions",
    inputs.detailInput,
    replies.decisionReply,
  ),
  "GET /decisions/{id}/records/{recordId}": read(
    "readRecord",
    "Read an accepted record",
    inputs.recordInput,
    replies.recordReply,
  ),
  "GET /corrections": read("listCorrections", "List corrections", correctionsInput, replies.correctionsReply),
  "GET /corrections/{id}": read("readCorrection", "Read a correction", inputs.detailInput, replies.correctionReply),
  "GET /disputes": read("listDisputes", "List disputes", inputs.disputesInput, replies.disputesReply),
  "GET /disputes/{id}": read("readDispute", "Read a dispute and its reviews", inputs.detailInput, replies.disputeReply),
  "GET /supersessions": read(
    "listSupersessions",
    "List supersessions",
    inputs.supersessionsInput,
    replies.supersessionsReply,
  ),
  "GET /publications": read("listPublications", "List publications", inputs.pageInput, replies.publicationsReply),
  "GET /publications/{revision}": read(
    "readPublication",
    "Read a publication",
    publicationInput,
    replies.publicationReply,
  ),
};

const cited = { actor_label: "Planner", source_message_ids: ["1"] };
const owned = { owner_label: "Release team", base_revision: 0 };
const proposing = {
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

const anyonesWrites: Routes = {
  "POST /proposals": {
    ...proposing,
    id: "propose",
    summary: "Propose",
    description: "A proposal binds nobody until the owner publishes it. A seated room needs a participant's token.",
  },
  "POST /proposals/{id}/revisions": { ...proposing, id: "revise", summary: "Revise a proposal" },
  "POST /disputes": {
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
  },
};

const ownersWrites: Routes = {
  "POST /publish": {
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
  },
  "POST /proposals/{id}/rebase": {
    id: "rebase",
    summary: "Move a stale proposal to the current revision",
    body: inputs.rebaseRequest,
    example: { client_retry_id: "rebase-1", ...owned, revision: 1 },
    replies: { 201: replies.proposalWritten },
  },
  "POST /disputes/{id}/review": {
    id: "reviewDispute",
    summary: "Review a dispute",
    body: inputs.reviewRequest,
    example: {
      client_retry_id: "review-1",
      ...owned,
      disposition: "acknowledged",
      rationale: "We will decide again.",
      source_message_ids: [],
    },
    replies: { 201: replies.reviewWritten },
  },
};

export const coordinationSection: Section = {
  name: "Coordination",
  description:
    "The thread API's record of requests and decisions: participants propose, the owner publishes, and history never changes.",
  errorReply,
  routes: {
    ...under("/{roomId}/coordination", anyonesWrites, () => ({
      credentials: ["anyone", "participantToken", "organizationToken"],
    })),
    ...forOwners("/coordination", anyonesWrites, { repeats: true }),
    ...forOwners("/coordination", ownersWrites),
    ...under("/{roomId}/coordination", reads),
  },
};
