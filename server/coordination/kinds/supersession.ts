import { Refusal } from "../../platform/refusal";
import type { Bodies } from "../body.types";
import { inHistoryOf, revisionKey, type Entry } from "../log";
import { viewsOf } from "../paging";
import type { RecordReader } from "../record-reader";
import { recordRefOf } from "../views/accepted-records";
import { SUPERSESSIONS } from "../views/supersessions";
import { requireDecisionRevision } from "./decision";
import type { Rules } from "./rules";

type Body = Bodies["decision.supersession"];

const conflict = (message: string, hint: string): Refusal => new Refusal("supersession_conflict", message, {}, hint);

/** Returns the predecessor, and refuses if either decision is already part of such a link. */
async function freePredecessor(record: RecordReader, body: Body): Promise<Entry<"record">> {
  const { predecessor_accepted_record_id: recordId, successor_decision_id: successorId } = body;
  const predecessor = await record.require("record", recordId, "body.predecessor_accepted_record_id");
  await requireDecisionRevision(record, successorId, body.successor_decision_revision, "body.successor_decision_id");
  if (predecessor.parent === successorId) {
    throw conflict("A decision cannot supersede itself.", "Propose a new decision, and name that as the successor.");
  }
  const taken = await record.find("supersession", { parent: recordId });
  if (taken) {
    const hint = `Supersede its successor instead, the accepted record ${taken.event.outcome.successor.recordId}.`;
    throw conflict("This accepted record has already been superseded.", hint);
  }
  if ((await record.count("supersession", { subject: successorId })) > 0) {
    throw conflict("The successor already supersedes another record.", "Propose a new decision as the successor.");
  }
  return predecessor;
}

/** Whether `later` comes from `earlier` by rebases alone, which change a revision's number but not its content. */
async function isRebaseOf(record: RecordReader, id: string, earlier: number, later: number): Promise<boolean> {
  for (let revision = later; revision > earlier; revision--) {
    if (!(await record.require("revision", revisionKey(id, revision))).event.proposal.rebasedBy) return false;
  }
  return later >= earlier;
}

async function acceptedSuccessor(record: RecordReader, body: Body): Promise<Entry<"record">> {
  const wanted = body.successor_decision_revision;
  const successor = await record.find("record", { parent: body.successor_decision_id });
  if (!successor) {
    const hint = `Accept decision ${body.successor_decision_id} first, then rebase this proposal.`;
    throw conflict("The successor has not been accepted.", hint);
  }
  const accepted = successor.event.proposal.revision;
  if (!(await isRebaseOf(record, body.successor_decision_id, wanted, accepted))) {
    const hint = `Revise this proposal with \`successor_decision_revision\` ${accepted}.`;
    throw conflict(`The successor was accepted at revision ${accepted}, not ${wanted}.`, hint);
  }
  return successor;
}

export const supersession: Rules<"decision.supersession"> = {
  async admit(record, body) {
    await freePredecessor(record, body);
    return body;
  },

  async publish(record, { proposalId, body }) {
    const predecessor = recordRefOf(await freePredecessor(record, body));
    const successor = recordRefOf(await acceptedSuccessor(record, body));
    if (successor.publishedRevision < predecessor.publishedRevision) {
      throw conflict("The successor was accepted before its predecessor.", "Swap the two, or accept a new decision.");
    }
    return {
      operation: "supersession.published",
      outcome: { predecessor, successor },
      indexRows: [
        { list: "supersession", id: proposalId, parent: predecessor.recordId, subject: successor.decisionId },
        inHistoryOf(predecessor.decisionId, record.through + 1),
        { ...inHistoryOf(successor.decisionId, record.through + 1), status: "repeated" },
      ],
    };
  },

  async show(record, { proposal }) {
    const entries = await record.entries("supersession", { id: proposal.proposalId });
    return { supersession: (await viewsOf(record, SUPERSESSIONS, entries))[0] };
  },
};
