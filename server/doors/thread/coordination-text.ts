import type { AttestationView } from "../../coordination/object.types";
import type { Overview } from "../../coordination/reply.types";
import { codeSpan, correctionsText, quotation } from "./markdown";

function leavesOf(value: unknown, path: string): [path: string, value: string | number | boolean][] {
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return [[path, value]];
  return Object.entries(value ?? {}).flatMap(([key, part]) => leavesOf(part, path ? `${path}.${key}` : key));
}

/** Writes an object as a list of its fields. All text is quoted, so that none can pose as a field or a heading. */
export function outlineOf(row: object): string {
  const items = leavesOf(row, "").map(([path, value]) => {
    if (typeof value !== "string") return `- ${path}: ${String(value)}\n`;
    const fitsALine = !/[^\S ]|\x85|^ | $| {2}/.test(value);
    return fitsALine ? `- ${path}: ${codeSpan(value)}\n` : `- ${path}:\n\n${quotation(value)}\n\n`;
  });
  return `${items.join("")}\n`;
}

function attestationText({ note, citations }: AttestationView): string {
  const cited = citations.map(
    ({ participant_label: label, source_sequence: sequence, source_excerpt: words, warning }) => {
      const caption = `Message ${sequence}, by ${codeSpan(label)}${warning ? `. Warning: ${warning}` : ":"}`;
      return `${caption}\n${quotation(words)}\n\n`;
    },
  );
  return `${note}\n\n${cited.join("")}`;
}

function decisionText(decision: Overview["decision_summaries"][number]): string {
  const { state, contested, superseded, withdrawn_approvals: withdrawn = [], attestation } = decision;
  const standing = [
    state,
    contested && "contested",
    withdrawn.length > 0 && `approval withdrawn by ${withdrawn.map(codeSpan).join(" and ")}`,
    withdrawn.length === 0 && decision.acknowledged_report_count && "dispute acknowledged",
    superseded && "superseded",
    decision.detail_url,
  ];
  return [
    `${standing.filter(Boolean).join(", ")}\n${quotation(decision.title)}\n\n`,
    correctionsText(decision.corrections),
    attestation ? attestationText(attestation) : "",
  ].join("");
}

/** Writes the overview as text. Anything that a participant wrote is quoted under one of the server's own lines. */
export function overviewText(overview: Overview): string {
  if (overview.empty) return "";
  const { panel, published_requests: requests, decision_summaries: decisions, pending_proposals: pending } = overview;
  const item = (line: string, words: string): string => `${line}\n${quotation(words)}\n\n`;
  const section = (title: string, count: number, url: string, items: string[]): string =>
    count > 0 ? `${title} (${count}, all at ${url}):\n\n${items.join("")}` : "";
  const panelLines = panel && [
    panel.purpose && `Purpose: ${panel.purpose}`,
    panel.phase && `Phase: ${panel.phase}`,
    ...panel.artifacts.map(({ title, role, url }) => `Artifact (${role}): ${title}, ${url}`),
    ...panel.next_actions.map(({ description, owner_label }) => `Next, for ${owner_label}: ${description}`),
  ];
  return [
    "# Coordination\n\n",
    panelLines
      ? item(`The published panel (${overview.panel_url}):`, panelLines.filter(Boolean).join("\n")) +
        correctionsText(panel.corrections)
      : "",
    section(
      "Published requests",
      overview.published_request_count,
      overview.requests_url,
      requests.map(
        (each) =>
          item(`${each.status}, ${each.detail_url}`, `${each.owner_label}: ${each.title}`) +
          correctionsText(each.corrections),
      ),
    ),
    section("Published decisions", overview.decision_count, overview.decisions_url, decisions.map(decisionText)),
    section(
      "Published corrections",
      overview.correction_count,
      overview.corrections_url,
      overview.correction_summaries.map((each) => item(`Of ${each.target_url}`, each.correction_text)),
    ),
    section(
      "Only proposed, not published",
      overview.pending_proposal_count,
      overview.proposals_url,
      pending.map((each) => item(`${each.kind}, ${each.detail_url}`, `${each.actor_label}: ${each.title}`)),
    ),
  ].join("");
}
