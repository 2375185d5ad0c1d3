import type { Bodies, Content } from "./body.types";

// Pages import this file too, so it imports only types.

export function requestTitleOf({ title, purpose }: Bodies["request.create"]): string {
  return title ?? purpose ?? "";
}

/** Summarizes a proposal in one line. */
export function titleOf({ kind, body }: Content): string {
  switch (kind) {
    case "request.create":
      return requestTitleOf(body);
    case "request.progress":
      return `Progress: ${body.status.replace("_", " ")}`;
    case "panel.replace":
      return body.purpose ?? body.phase ?? "Panel";
    case "decision.proposal":
      return body.title;
    case "decision.position":
      return `Position of ${body.participant_label}`;
    case "claim.correction":
      return body.target.type === "message"
        ? "Correction of a message"
        : `Correction of publication ${body.target.published_revision}`;
    case "decision.supersession":
      return "Supersession of a decision";
  }
}

/** Only the kind and the body of something that has them. */
export function contentOf({ kind, body }: Content): Content {
  return { kind, body } as Content;
}
