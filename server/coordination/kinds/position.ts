import { viewsOf } from "../paging";
import { POSITIONS } from "../views/decisions";
import { requireDecisionRevision } from "./decision";
import type { Rules } from "./rules";

/** A position only reports someone's opinion. It never counts as an approval. */
export const position: Rules<"decision.position"> = {
  async admit(record, body) {
    const { decision_proposal_id: id, decision_revision: revision } = body;
    await requireDecisionRevision(record, id, revision, "body.decision_proposal_id");
    return body;
  },

  publish: (_, { proposalId, body }) => ({
    operation: "decision.position.published",
    outcome: null,
    indexRows: [{ list: "position", id: proposalId, parent: body.decision_proposal_id }],
  }),

  async show(record, { proposal }) {
    const [view] = await viewsOf(record, POSITIONS, await record.entries("position", { id: proposal.proposalId }));
    return { position: view };
  },
};
