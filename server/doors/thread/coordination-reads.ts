import { z } from "zod";
import * as inputs from "../../coordination/input.types";
import * as replies from "../../coordination/reply.types";
import { Refusal } from "../../platform/refusal";
import type { Caller } from "../../router";
import { route, type Input } from "../route";

const corrections = inputs.correctionsInput.extend({
  target_claim_path: z.string().optional().describe('A JSON list, such as `["artifacts",0]`.'),
});

type Read = [
  procedure: keyof Caller["coordination"],
  id: string,
  summary: string,
  input: z.ZodObject,
  reply: z.ZodType,
];

/** The routes by path. A path's parameters are named after the procedure's inputs. */
// oxfmt-ignore
export const COORDINATION_READS: Record<`/${string}`, Read> = {
  "/": ["overview", "readOverview", "Read the overview", inputs.momentInput, replies.overviewReply],
  "/events": ["events", "listEvents", "List events, or wait for one", inputs.eventsInput, replies.eventsReply],
  "/proposals": ["proposals", "listProposals", "List proposals", inputs.proposalsInput, replies.proposalsReply],
  "/proposals/:id": ["proposal", "readProposal", "Read a proposal and its revisions", inputs.detailInput, replies.proposalReply],
  "/proposals/:id/revisions/:revision": ["revision", "readRevision", "Read one revision", inputs.revisionInput, replies.proposalReply],
  "/requests": ["requests", "listRequests", "List published requests", inputs.requestsInput, replies.requestsReply],
  "/requests/:id": ["request", "readRequest", "Read a request and its history", inputs.detailInput, replies.requestReply],
  "/panel": ["panel", "readPanel", "Read the panel", inputs.panelInput, replies.panelReply],
  "/panel/history": ["panelHistory", "readPanelHistory", "List earlier panels", inputs.pageInput, replies.panelHistoryReply],
  "/decisions": ["decisions", "listDecisions", "List decisions", inputs.pageInput, replies.decisionsReply],
  "/decisions/:id": ["decision", "readDecision", "Read a decision and its positions", inputs.detailInput, replies.decisionReply],
  "/decisions/:id/records/:recordId": ["record", "readRecord", "Read an accepted record", inputs.recordInput, replies.recordReply],
  "/corrections": ["corrections", "listCorrections", "List corrections", corrections, replies.correctionsReply],
  "/corrections/:id": ["correction", "readCorrection", "Read a correction", inputs.detailInput, replies.correctionReply],
  "/disputes": ["disputes", "listDisputes", "List disputes", inputs.disputesInput, replies.disputesReply],
  "/disputes/:id": ["dispute", "readDispute", "Read a dispute and its reviews", inputs.detailInput, replies.disputeReply],
  "/supersessions": ["supersessions", "listSupersessions", "List supersessions", inputs.supersessionsInput, replies.supersessionsReply],
  "/publications": ["publications", "listPublications", "List publications", inputs.pageInput, replies.publicationsReply],
  "/publications/:revision": ["publication", "readPublication", "Read a publication", inputs.publicationInput, replies.publicationReply],
};

function passagePathOf(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    const field = "target_claim_path";
    throw new Refusal("invalid_request", `\`${field}\` must be a JSON list, such as ["artifacts",0].`, { field });
  }
}

function selectionOf({ query, params, room }: Input<Record<string, unknown>>): object {
  const { target_claim_path: path } = query;
  const { revision }: { revision?: string } = params;
  return {
    ...query,
    ...params,
    ...room,
    ...(typeof path === "string" && { target_claim_path: passagePathOf(path) }),
    ...(revision && /^(0|[1-9]\d*)$/.test(revision) && { revision: Number(revision) }),
  };
}

export const coordinationReads = Object.entries(COORDINATION_READS).map(([path, [name, id, summary, input, reply]]) =>
  route(`GET ${path as `/${string}`}`, {
    id,
    summary,
    query: input.omit({ manageToken: true }),
    misnamed: { since: "after", cursor: "after", offset: "after" },
    // The procedure validates it, and names each field as the query does.
    unchecked: true,
    tagged: true,
    replies: { 200: reply },
    handle: (given) => given.caller.coordination[name](selectionOf(given) as never),
  }),
);
