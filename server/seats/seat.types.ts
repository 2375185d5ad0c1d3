import type { Mandate } from "../agents/bargainer/mandate";
import type { CornerLineView } from "../agents/corner.types";
import type { VoiceState } from "../agents/voices";
import type { VersionSummary } from "../documents/document.types";
import type { Party } from "../room/log/line-events";
import type { SigningPeople } from "../room/participants/who-signs";
import type { ParticipantView, RoomView } from "../room/room.types";

/** How a seat's hosted voice is doing. Its brief is never in it. */
export interface HostedState {
  /** Who runs its model, and so sees the brief. `appName` is null for the server's own. */
  model: { name: string; appName: string | null } | null;
  /** Whether the bargainer chooses its moves. Otherwise a model does. */
  bargains: boolean;
  turnsLeft: number;
  /** Set while it has something to answer: when its call was made or will be, and how the one before failed. */
  call: { at: string; lastFailure: string | null } | null;
  /** `canResume` is false while the budget that stopped it is still spent. */
  stuck: { reason: NonNullable<VoiceState["stuckReason"]>; detail: string; canResume: boolean } | null;
}

export interface OpenQuestion extends CornerLineView {
  asks: "agent" | "held_brief" | "held_secret" | "held_limit";
}

/** An agent's request that its person approve `version`. The person approves it, or says what should change. */
export interface ApprovalRequest {
  seq: number;
  version: number;
  /** What the agent said about the version, or what it checked. */
  reason: string;
}

/** A value of the newest version that is past the person's limit. `limit` is null for an option that they ruled out. */
export interface PastLimit {
  key: string;
  value: string;
  limit: string | null;
}

/** Someone whom a new version could name. A `required` one cannot be left out. */
export interface PossibleParty extends Party {
  active: boolean;
  required: boolean;
}

/** What a seat's person sees besides the room itself. */
export interface SeatState {
  seat: ParticipantView;
  /** What to send to whoever should take another seat. Null where nobody can. */
  inviteUrl: string | null;
  isAppRoom: boolean;
  /** An admin acts for this side in the dashboard, and gets neither its link nor its token. */
  isStandIn: boolean;
  /** What that admin sends in place of the seat's key. It works only together with their sign-in. */
  standInToken?: string;
  /** The link is the one that the seat's agent was given. It approves nothing until it is swapped. */
  linkIsAgents: boolean;
  /** The credential id of the seat's passkey, if its key is one. */
  passkeyId: string | null;
  whoSigns: SigningPeople;
  /** An account locks the seat. Its confirmed address and its passkey are its other locks. */
  hasAccountLock: boolean;
  question: OpenQuestion | null;
  approvalRequest: ApprovalRequest | null;
  /** The newest version, without its text. */
  document: VersionSummary | null;
  /** Whether this person could approve that version, and has not. They may have declined it. */
  awaitsMyApproval: boolean;
  hasMandate: boolean;
  /** These two are withheld from the link that the agent was given, since the agent can open that link. */
  mandate: Mandate | null;
  pastLimits: PastLimit[];
  /** The last version before the newest that this seat wrote, approved or looked at, or 0. */
  knownVersion: number;
  possibleParties: PossibleParty[];
  hosted: HostedState | null;
  /** Whether a hosted voice could go on without a new brief. */
  hasBrief: boolean;
  /** Where the seat's remote agent is, if it has one or could go back to one. */
  remoteHost: string | null;
  corner: CornerLineView[];
}

export interface SeatPage extends SeatState {
  room: RoomView;
}

export interface MySeat {
  seatUrl: string;
  name: string;
  room: RoomView;
  isAsked: boolean;
}

/** The models that a caller could give a hosted voice. */
export interface ModelChoices {
  serverModel: string | null;
  apps: { appId: string; name: string; model: string }[];
}
