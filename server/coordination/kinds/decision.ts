import { randomUUID } from "node:crypto";
import { quoted } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import type { DecisionPublication } from "../input.types";
import { inHistoryOf, type Approval } from "../log";
import { viewOf } from "../paging";
import type { RecordReader } from "../record-reader";
import { lookUp, noSuchMessage } from "../sources";
import { acceptanceOf } from "../views/accepted-records";
import { DECISIONS } from "../views/decisions";
import type { Rules } from "./rules";

type Offered = Extract<DecisionPublication, { mode: "acceptance" }>["approvals"];

const field = "decision_publication.approvals";
const named = (labels: string[]): string => labels.map(quoted).join(", ");

function refuseUnlessOneEach(required: string[], offered: Offered): void {
  const labels = offered.map((approval) => approval.participant_label);
  const missing = required.filter((label) => !labels.includes(label));
  if (missing.length > 0) {
    const hint = `Add an approval for ${named(missing)}, citing a message with exactly that author.`;
    throw new Refusal("approval_missing", `There is no approval by ${named(missing)}.`, { field }, hint);
  }
  const extra = labels.filter((label, index) => !required.includes(label) || labels.indexOf(label) < index);
  if (extra.length > 0) {
    const hint = `Send exactly one approval for each of ${named(required)}.`;
    throw new Refusal("approval_mismatch", `There is an approval too many, by ${named(extra)}.`, { field }, hint);
  }
}

/** Only authorship is checked. What a message says, and when, is for the owner to judge and attest. */
async function approvalsOf(record: RecordReader, required: string[], offered: Offered): Promise<Approval[]> {
  refuseUnlessOneEach(required, offered);
  const refs = offered.map((approval) => approval.source_message_id);
  const find = await lookUp(record, refs);
  return offered.map(({ participant_label: label, source_message_id: ref }) => {
    const { role, ...source } = find(ref) ?? noSuchMessage(ref, field);
    if (source.author === label && role !== "system") return { approvalId: randomUUID(), label, source };
    const writer = role === "system" ? "the server" : quoted(source.author);
    const message = `Message ${source.sequence} was written by ${writer}, not by ${quoted(label)}.`;
    throw new Refusal("approval_mismatch", message, { field }, `Cite a message whose author is ${quoted(label)}.`);
  });
}

export const decision: Rules<"decision.proposal"> = {
  async publish(record, { proposalId: id, body }, { decision_publication: how }) {
    const history = inHistoryOf(id, record.through + 1);
    if (how?.mode !== "acceptance") {
      return {
        operation: "decision.recommended",
        outcome: null,
        indexRows: [{ list: "decision", id, status: "recommended" }, history],
      };
    }
    const recordId = randomUUID();
    return {
      operation: "decision.accepted",
      outcome: { recordId, approvals: await approvalsOf(record, body.required_approver_labels, how.approvals) },
      indexRows: [{ list: "decision", id, status: "accepted" }, { list: "record", id: recordId, parent: id }, history],
    };
  },

  async show(record, { proposal }) {
    const view = await viewOf(record, DECISIONS, await record.require("decision", proposal.proposalId));
    const { accepted_record_id: recordId, current_annotations } = view;
    if (!recordId) return { decision: view };
    const acceptance = await acceptanceOf(record, await record.require("record", recordId));
    return { decision: view, ...acceptance, current_annotations };
  },
};

export async function requireDecisionRevision(
  record: RecordReader,
  id: string,
  revision: number,
  idField: string,
): Promise<void> {
  const newest = (await record.find("proposal", { id, subject: "decision.proposal" }))?.event.proposal.revision;
  if (newest === undefined) {
    const hint = `Use a \`proposal_id\` from ${record.url("proposals", { kind: "decision.proposal" })}.`;
    throw new Refusal("decision_not_found", "This room has no such decision.", { field: idField }, hint);
  }
  if (revision > newest) {
    const hint = `Name revision ${newest} or an earlier one.`;
    throw new Refusal("decision_not_found", `This decision has no revision ${revision}.`, {}, hint);
  }
}
