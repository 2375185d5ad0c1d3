import type { Content, Kind } from "./body.types";
import type { DisputeRequest, ReviewBody } from "./input.types";
import type { SourceView } from "./field.types";

// The coordination events in a room's event log, and the lists that index them. Events never change.

export interface Speaker {
  label: string;
  authority: "participant" | "management";
  authenticated: boolean;
  /** The participant or member whom a credential proved. It is never shown. */
  id: string | null;
}

export type Source = Omit<SourceView, "citation_url">;

export interface RevisionFacts {
  proposalId: string;
  revision: number;
  requestId: string | null;
  baseRevision: number;
  speaker: Speaker;
  /** The speaker of the first revision. */
  authorId: string | null;
  sources: Source[];
  wordedAfterSeq: number;
  rebasedBy?: string;
  /** Who first gave each piece of a report's evidence. Without it, the speaker gave them all. */
  evidenceBy?: string[];
}
export type Revision<Of extends Kind = Kind> = RevisionFacts & Content<Of>;

export interface Approval {
  approvalId: string;
  label: string;
  source: Source;
}

export interface RecordRef {
  recordId: string;
  decisionId: string;
  title: string;
  publishedRevision: number;
}

/** What publishing each kind of proposal records, besides the proposal itself. */
export interface Outcomes {
  "request.create": null;
  "request.progress": { createdCursor: number };
  "panel.replace": null;
  "decision.proposal": { recordId: string; approvals: Approval[] } | null;
  "decision.position": null;
  "claim.correction": { targetSeq: number } | null;
  "decision.supersession": { predecessor: RecordRef; successor: RecordRef };
}

export interface Proposed {
  type: "proposed";
  proposal: Revision;
}

export interface Published<Of extends Kind = Kind> {
  type: "published";
  proposal: Revision<Of>;
  ownerLabel: string;
  outcome: Outcomes[Of];
  /** It was proposed and published in one call. See tasks.ts. */
  isTask?: true;
}

/** The end of a proposal that was never published, or of a decision that was only recommended. */
export interface Ended {
  type: "ended";
  proposal: Revision;
  status: "rejected" | "withdrawn";
  speaker: Speaker;
  reason?: string;
}

export interface Reported extends Pick<DisputeRequest, "kind" | "statement"> {
  type: "reported";
  reportId: string;
  speaker: Speaker;
  record: RecordRef;
  decisionRevision: number;
  approval?: Omit<Approval, "source">;
  sources: Source[];
}

export interface Reviewed {
  type: "reviewed";
  body: ReviewBody;
  ownerLabel: string;
  sources: Source[];
}

export type CoordinationEvent = Proposed | Published | Ended | Reported | Reviewed;

/** The room's state right after an event. It is stored so that a replayed reply is the same as the first. */
export interface Stamp {
  latestSeq: number;
  expiresAt: string;
  publishedRevision: number;
  requestHash: string;
}

export type Logged<Data> = Data & Stamp & { cursor: number; eventId: string; operation: string; createdAt: string };

/** Each list, with what its entries point at. The comments say what `parent`, `subject` and `status` hold. */
export interface Lists {
  /** The newest revision of each proposal. Subject: its kind. Status: pending, published, rejected or withdrawn. */
  proposal: Proposed;
  /** Parent: the proposal. Subject: its request. Status: as a proposal's, or superseded. */
  revision: Proposed;
  /** An ending has the id of the revision that it ends. */
  ending: Ended;
  /** Subject: the request that it publishes. */
  publication: Published | Reviewed;
  /** Subject: who owes it. Status: the request's. */
  request: Published<"request.create"> | Published<"request.progress">;
  panel: Published<"panel.replace">;
  /** Status: recommended, accepted or dropped. */
  decision: Published<"decision.proposal">;
  /** Parent: the decision. Status: repeated, where another decision's history has the event too. */
  decision_event: CoordinationEvent;
  /** Parent: the decision. */
  position: Published<"decision.position">;
  /** Parent: the decision. */
  record: Published<"decision.proposal">;
  /** Parent: the message's id or the published revision. Subject: the passage's path. Status: the type of target. */
  correction: Published<"claim.correction">;
  /** Parent: the predecessor's record. Subject: the successor decision. */
  supersession: Published<"decision.supersession">;
  /** Parent: the accepted record. Subject: the kind of report. Status: unresolved or reviewed. */
  dispute: Reported;
  /** Parent: the key of a name. Subject: why it concerns that name. Status: open, while it leaves something to do. */
  concern: Proposed | Published | Ended;
  /** Parent: the report. */
  review: Reviewed;
}
export type List = keyof Lists;

export interface Keys {
  parent: string | null;
  subject: string | null;
  status: string | null;
}

/** A row to add to a list. From its event on, it replaces any earlier row with the same id. */
export interface IndexRow extends Partial<Keys> {
  list: List;
  id: string;
  /** The event that it points at, if that is not the one being logged. */
  cursor?: number;
}

export type Entry<Of extends List> = Keys & { list: Of; id: string; cursor: number; event: Logged<Lists[Of]> };

export const revisionKey = (proposalId: string, revision: number): string => `${proposalId}/${revision}`;

/** Returns the row that replaces an entry with a new status. */
export function withStatus({ list, id, cursor, parent, subject }: Entry<List>, status: string): IndexRow {
  return { list, id, cursor, parent, subject, status };
}

export function inHistoryOf(decisionId: string, cursor: number): IndexRow {
  return { list: "decision_event", id: `${decisionId}/${cursor}`, parent: decisionId };
}
