import type { z } from "zod";
import { Refusal } from "../platform/refusal";
import type { DetailInput, disputesInput, PageInput, recordInput, supersessionsInput } from "./input.types";
import { momentOf, pageOf, prefixed, viewOf, windowOf, type Payload } from "./paging";
import type { Filter, RecordReader } from "./record-reader";
import type {
  DecisionReply,
  DecisionsReply,
  DisputeReply,
  DisputesReply,
  RecordReply,
  SupersessionsReply,
} from "./reply.types";
import { acceptanceOf } from "./views/accepted-records";
import { annotationsOf } from "./views/annotations";
import { DECISIONS, POSITIONS } from "./views/decisions";
import { DISPUTES, REVIEWS } from "./views/disputes";
import { DECISION_EVENTS } from "./views/events";
import { SUPERSESSIONS } from "./views/supersessions";

export async function readDecisions(now: RecordReader, bounds: PageInput): Payload<DecisionsReply> {
  const [decisions, position] = await pageOf(await windowOf(now, bounds), DECISIONS);
  return { decisions, ...position };
}

export async function readDecision(now: RecordReader, { id, ...bounds }: DetailInput): Payload<DecisionReply> {
  const window = await windowOf(now, bounds);
  const decision = await viewOf(window.record, DECISIONS, await window.record.require("decision", id));
  const [positions, inPositions] = await pageOf(window, POSITIONS, { parent: id });
  const [history, inHistory] = await pageOf(window, DECISION_EVENTS, { parent: id });
  return {
    decision: { ...decision, positions },
    positions,
    ...prefixed("positions", inPositions),
    history,
    ...prefixed("history", inHistory),
  };
}

export async function readRecord(now: RecordReader, input: z.infer<typeof recordInput>): Payload<RecordReply> {
  const record = await momentOf(now, input.through);
  const entry = await record.require("record", input.recordId);
  if (entry.parent !== input.id) throw new Refusal("record_not_found", "This record belongs to another decision.");
  const accepted = { recordId: entry.id, decisionId: input.id };
  return {
    ...(await acceptanceOf(record, entry)),
    current_annotations: (await annotationsOf(record, [accepted]))(accepted),
    decision_url: record.url(`decisions/${input.id}`),
  };
}

async function countReports(
  record: RecordReader,
  filter: Filter,
): Promise<Pick<DisputesReply, "report_count" | "unresolved_report_count">> {
  const count = await record.tally("dispute", filter, ["status"]);
  return { report_count: count(), unresolved_report_count: count({ status: "unresolved" }) };
}

export async function readDisputes(now: RecordReader, input: z.infer<typeof disputesInput>): Payload<DisputesReply> {
  const window = await windowOf(now, input);
  const filter = { parent: input.accepted_record_id, subject: input.kind, status: input.status };
  const [disputes, position] = await pageOf(window, DISPUTES, filter);
  return { disputes, ...position, ...(await countReports(window.record, filter)) };
}

export async function readDispute(now: RecordReader, { id, ...bounds }: DetailInput): Payload<DisputeReply> {
  const window = await windowOf(now, bounds);
  const dispute = await viewOf(window.record, DISPUTES, await window.record.require("dispute", id));
  const [reviews, position] = await pageOf(window, REVIEWS, { parent: id });
  const paging = prefixed("reviews", position);
  return {
    dispute: { ...dispute, reviews, ...paging },
    through: window.through,
    ...paging,
    ...(await countReports(window.record, { parent: dispute.accepted_record_id })),
  };
}

export async function readSupersessions(
  now: RecordReader,
  input: z.infer<typeof supersessionsInput>,
): Payload<SupersessionsReply> {
  const window = await windowOf(now, input);
  const filter = { parent: input.predecessor_accepted_record_id, subject: input.successor_decision_id };
  const [supersessions, position] = await pageOf(window, SUPERSESSIONS, filter);
  return { supersessions, ...position, supersession_count: await window.record.count("supersession", filter) };
}
