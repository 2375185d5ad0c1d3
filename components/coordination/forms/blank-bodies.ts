import { excerptOf } from "@/components/markdown/excerpt";
import type { Bodies, Content } from "@/server/coordination/body.types";
import type { DecisionView, RequestView } from "@/server/coordination/object.types";
import type { MessageView } from "@/server/room/log/message.types";

type Progress = Bodies["request.progress"];

/** A report replaces the last one, so it starts from what that said. */
export function progressOn({ request_id, status, blockers, evidence }: RequestView): Progress {
  return { request_id, status, blockers, evidence: evidence.map(({ reported_by, ...item }) => item) };
}

const BLANK_PROGRESS: Progress = { request_id: "", status: "in_progress", blockers: [], evidence: [] };

/** Points a progress report at another request. It drops what was copied from the first, and keeps what was typed. */
export function movedTo(request: RequestView, from: RequestView | undefined, body: Progress): Progress {
  const [before, after] = [from ? progressOn(from) : BLANK_PROGRESS, progressOn(request)];
  const textOf = (item: unknown): string => JSON.stringify(item, (_, value: unknown) => value ?? undefined);
  function merged<Item>(listIn: (report: Progress) => Item[]): Item[] {
    const filledIn = [...listIn(before), ...listIn(after)].map(textOf);
    return [...listIn(after), ...listIn(body).filter((item) => !filledIn.includes(textOf(item)))];
  }
  return {
    ...body,
    request_id: after.request_id,
    status: body.status === before.status ? after.status : body.status,
    blockers: merged((report) => report.blockers),
    evidence: merged((report) => report.evidence),
  };
}

export function positionOn(decision: DecisionView): Bodies["decision.position"] {
  const about = { decision_proposal_id: decision.decision_id, decision_revision: decision.latest_proposal_revision };
  return { ...about, participant_label: "", statement: "" };
}

export function correctionOf(published_revision: number): Bodies["claim.correction"] {
  return { target: { type: "publication", published_revision, claim_path: [] }, correction_text: "" };
}

/** What each kind's form starts with, given the published panel and the line that it was opened from. */
export function blankBodies(panel: Bodies["panel.replace"] | undefined, line: MessageView | undefined): Bodies {
  return {
    "request.create": {
      title: "",
      owner_label: "",
      requested_output: "",
      unknowns: [],
      completion_criteria: [],
      decision_impact: "",
    },
    "request.progress": BLANK_PROGRESS,
    "panel.replace": panel ?? { purpose: null, phase: null, artifacts: [], next_actions: [] },
    "decision.proposal": { title: "", proposal_text: "", required_approver_labels: [] },
    "decision.position": {
      decision_proposal_id: "",
      decision_revision: 1,
      participant_label: line?.displayName ?? "",
      statement: line ? excerptOf(line.content) : "",
    },
    "claim.correction": { target: { type: "message", message_id: line ? String(line.seq) : "" }, correction_text: "" },
    "decision.supersession": {
      predecessor_accepted_record_id: "",
      successor_decision_id: "",
      successor_decision_revision: 1,
    },
  };
}

/** The body to edit. A purpose that only repeats the title is cleared, or it would outlive a change of title. */
export function editable({ kind, body }: Content): Content["body"] {
  return kind === "request.create" && body.purpose === body.title ? { ...body, purpose: null } : body;
}

/** A form's body as it is sent: trimmed, with no blank lines in its lists, and null for a field left empty. */
export function tidied<Body>(body: Body): Body {
  const tidy = (key: string, value: unknown): unknown => {
    // A line is typed as a number, and the record takes it as text.
    if (key === "message_id" && typeof value === "number") return String(value);
    if (typeof value === "string") return value.trim() || null;
    return Array.isArray(value) ? value.filter((item) => typeof item !== "string" || item.trim()) : value;
  };
  return JSON.parse(JSON.stringify(body, tidy)) as Body;
}
