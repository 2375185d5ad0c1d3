import { Refusal } from "../../platform/refusal";
import { viewOf } from "../paging";
import type { RecordReader } from "../record-reader";
import { lookUp, noSuchMessage, type Cited } from "../sources";
import { CORRECTIONS, keysOfTarget } from "../views/corrections";
import type { Rules } from "./rules";

/** Returns the steps that a passage's path can take from this value: a list's indexes or an object's fields. */
function stepsFrom(value: unknown): (string | number)[] {
  if (Array.isArray(value)) return [...value.keys()];
  return typeof value === "object" && value !== null ? Object.keys(value) : [];
}

function refuseUnlessResolves(body: object, path: (string | number)[]): void {
  let value: unknown = body;
  for (const [depth, step] of path.entries()) {
    const steps = stepsFrom(value);
    if (!steps.includes(step)) {
      const reached = JSON.stringify(path.slice(0, depth));
      const hint = steps.length > 0 ? `After ${reached} may come ${JSON.stringify(steps)}.` : `End it at ${reached}.`;
      const message = `The publication's body has nothing at ${JSON.stringify(path.slice(0, depth + 1))}.`;
      throw new Refusal("invalid_request", message, { field: "body.target.claim_path" }, hint);
    }
    value = (value as Record<string | number, unknown>)[step];
  }
}

async function targetMessage(record: RecordReader, ref: string): Promise<Cited> {
  return (await lookUp(record, [ref]))(ref) ?? noSuchMessage(ref, "body.target.message_id");
}

/** A correction is shown beside its target, which does not change. */
export const correction: Rules<"claim.correction"> = {
  async admit(record, body) {
    const { target } = body;
    if (target.type === "message") {
      return { ...body, target: { ...target, message_id: (await targetMessage(record, target.message_id)).id } };
    }
    const { event } = await record.require("publication", target.published_revision, "body.target.published_revision");
    refuseUnlessResolves(event.type === "published" ? event.proposal.body : event.body, target.claim_path);
    return body;
  },

  publish: async (record, { proposalId, body: { target } }) => ({
    operation: "correction.published",
    outcome:
      target.type === "message" ? { targetSeq: (await targetMessage(record, target.message_id)).sequence } : null,
    indexRows: [{ list: "correction", id: proposalId, ...keysOfTarget(target) }],
  }),

  show: async (record, { proposal }) => ({
    correction: await viewOf(record, CORRECTIONS, await record.require("correction", proposal.proposalId)),
  }),
};
