import { randomUUID } from "node:crypto";
import { get, ok, post } from "./http";

export const REQUEST = {
  title: "Load test",
  owner_label: "Ann",
  requested_output: "A report",
  unknowns: ["Peak traffic"],
  completion_criteria: ["p99 under 200 ms"],
  decision_impact: "Gates the release",
};
export const PANEL = {
  purpose: "Ship 2.0",
  phase: "Testing",
  artifacts: [{ title: "Plan", role: "spec", url: "https://example.com/plan" }],
  next_actions: [{ description: "Run it", owner_label: "Ann" }],
};
export const EVIDENCE = {
  artifact_url: "https://example.com/run/1",
  reported_verification: "Ran twice",
  remaining_blockers: [],
};

export const progressOn = (request_id, status, more) => ({ request_id, status, blockers: [], evidence: [], ...more });
export const decisionBy = (...labels) => ({
  title: "Release",
  proposal_text: "Ship it",
  required_approver_labels: labels,
});
export const RECOMMEND = { decision_publication: { mode: "recommendation" } };

/** Builds an acceptance from pairs of an approver's label and the id of the message to cite. */
export function acceptance(...pairs) {
  const approvals = pairs.map(([participant_label, source_message_id]) => ({ participant_label, source_message_id }));
  return { decision_publication: { mode: "acceptance", owner_attestation: true, approvals } };
}

/** A room's coordination calls. Each write has a fresh retry id and the current base, unless `more` says otherwise. */
export function recordOf(room, { token, base = room.url } = {}) {
  const [open, owners] = [`${base}/coordination`, `${room.manageUrl}/coordination`];
  let current = 0;
  async function send(url, fields) {
    const reply = await post(url, { client_retry_id: randomUUID(), ...fields }, { token });
    if (reply.status === 201) current = Math.max(current, reply.body.published_revision);
    return reply;
  }
  const spoken = { actor_label: "Ann", source_message_ids: [] };
  const owned = () => ({ owner_label: "Olga", base_revision: current });
  const record = {
    url: `${room.url}/coordination`,
    current: () => current,
    get: (path) => get(`${record.url}${path}`),
    read: (path = "") => ok(record.get(path)),
    propose: (kind, body, more) =>
      send(`${open}/proposals`, { ...spoken, base_revision: current, kind, body, ...more }),
    revise: ({ proposal_id, kind, body }, more) =>
      send(`${open}/proposals/${proposal_id}/revisions`, { ...spoken, base_revision: current, kind, body, ...more }),
    rebase: ({ proposal_id, revision }, more) =>
      send(`${owners}/proposals/${proposal_id}/rebase`, { ...owned(), revision, ...more }),
    publish: ({ proposal_id, revision }, more) =>
      send(`${owners}/publish`, { ...owned(), proposal_id, revision, ...more }),
    publishAll: (proposals, more) =>
      send(`${owners}/publish/batch`, {
        ...owned(),
        proposals: proposals.map(({ proposal_id, revision, decision_publication }) => ({
          proposal_id,
          revision,
          decision_publication,
        })),
        ...more,
      }),
    reject: ({ proposal_id, revision }, more) =>
      send(`${owners}/proposals/${proposal_id}/reject`, { owner_label: "Olga", revision, reason: "Not now", ...more }),
    withdraw: ({ proposal_id }, more) =>
      send(`${open}/proposals/${proposal_id}/withdraw`, { actor_label: "Ann", ...more }),
    report: (accepted_record_id, more) =>
      send(`${open}/disputes`, { ...spoken, accepted_record_id, kind: "dispute", statement: "Too soon", ...more }),
    review: ({ report_id }, more) =>
      send(`${owners}/disputes/${report_id}/review`, {
        ...owned(),
        disposition: "acknowledged",
        rationale: "Fair",
        source_message_ids: [],
        ...more,
      }),
    proposed: async (kind, body, more) => (await ok(record.propose(kind, body, more))).proposal,
    published: async (kind, body, more) => ok(record.publish(await record.proposed(kind, body), more)),
    /** In a link room, a decision that its opener approves with the first message. */
    accepted: () => record.published("decision.proposal", decisionBy("Opener"), acceptance(["Opener", "1"])),
  };
  return record;
}

export const superseding = (predecessor, { proposal_id, revision }) => ({
  predecessor_accepted_record_id: predecessor.accepted_record.accepted_record_id,
  successor_decision_id: proposal_id,
  successor_decision_revision: revision,
});

/** Every link to the server that a reply holds, at any depth. */
export function linksIn(reply, origin) {
  const links = new Set();
  JSON.stringify(reply, (key, value) => (key.endsWith("_url") && value?.startsWith(origin) && links.add(value), value));
  return [...links];
}
