import type { Tone } from "@/components/ui/tone";
import type { Bodies, Content, Kind, RequestStatus } from "@/server/coordination/body.types";
import type { DecisionView } from "@/server/coordination/object.types";

export const KIND_NAMES: Record<Kind, string> = {
  "decision.proposal": "Decision",
  "request.create": "Request",
  "request.progress": "Progress",
  "decision.position": "Position",
  "claim.correction": "Correction",
  "decision.supersession": "Supersession",
  "panel.replace": "Panel",
};

/** The statuses in the order in which they are shown, with those that need attention first. */
export const STATUS_NAMES: Record<RequestStatus, string> = {
  blocked: "Blocked",
  in_progress: "In progress",
  open: "Open",
  done: "Done",
  withdrawn: "Withdrawn",
};

export function standingsOf({ state, current_annotations: since }: DecisionView): [name: string, tone: Tone][] {
  if (state === "recommended") return [["Recommended", "neutral"]];
  if (state === "dropped") return [["Dropped by the owner", "neutral"]];
  const isWithdrawn = Boolean(since?.withdrawn_approvals.length);
  const standings: ([string, Tone] | false | undefined)[] = [
    since?.superseded ? ["Superseded", "neutral"] : ["Attested by the owner", isWithdrawn ? "neutral" : "good"],
    since?.contested && ["Contested", "danger"],
    isWithdrawn && ["Approval withdrawn", "danger"],
    !isWithdrawn && Boolean(since?.acknowledged_report_count) && ["Dispute acknowledged", "caution"],
  ];
  return standings.flatMap((each) => (each ? [each] : []));
}

function evidenceText(item: Bodies["request.progress"]["evidence"][number]): string {
  const blockers = item.remaining_blockers.map((blocker) => `Still blocked by: ${blocker}`);
  return [item.artifact_url, item.location, item.reported_verification, ...blockers].filter(Boolean).join("\n");
}

export type Fields = Record<string, string | null | undefined>;

/** A body's text under headings. `Subject` shows the request, decision or message that it refers to. */
export function fieldsOf({ kind, body }: Content): Fields {
  switch (kind) {
    case "request.create":
      return {
        Purpose: body.purpose === body.title ? null : body.purpose,
        "Owed by": body.owner_label,
        Output: body.requested_output,
        "Done when": body.completion_criteria.join("\n"),
        Unknowns: body.unknowns.join("\n"),
        "What depends on it": body.decision_impact,
      };
    case "request.progress":
      return {
        Status: STATUS_NAMES[body.status],
        Blockers: body.blockers.join("\n"),
        Evidence: body.evidence.map(evidenceText).join("\n\n"),
        "Done without evidence": body.unverified_explanation,
        "Reopened because": body.reopen_reason,
      };
    case "panel.replace":
      return {
        Purpose: body.purpose,
        Phase: body.phase,
        Artifacts: body.artifacts.map(({ title, role, url }) => `${title} (${role}): ${url}`).join("\n"),
        "Next actions": body.next_actions.map((next) => `${next.owner_label}: ${next.description}`).join("\n"),
      };
    case "decision.proposal":
      return { Text: body.proposal_text, Approvers: body.required_approver_labels.join("\n") };
    case "decision.position":
      return { Statement: body.statement };
    case "claim.correction":
      return { Correction: body.correction_text };
    case "decision.supersession":
      return {};
  }
}

export type PassagePath = (string | number)[];

/** Lists each passage of a publication's body that a correction can name, with its text. */
export function passagesIn(value: unknown, path: PassagePath = []): { path: PassagePath; text: string }[] {
  const parts = Array.isArray(value) ? [...value.entries()] : value instanceof Object ? Object.entries(value) : [];
  if (parts.length > 0) return parts.flatMap(([step, part]) => passagesIn(part, [...path, step]));
  return [{ path, text: typeof value === "string" || typeof value === "number" ? String(value) : "nothing" }];
}

export function describePath(path: PassagePath): string {
  return path.map((step) => (typeof step === "number" ? step + 1 : step.replaceAll("_", " "))).join(" › ");
}
