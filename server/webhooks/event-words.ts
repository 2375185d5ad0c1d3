import type { WebhookDelivery } from "../platform/database/generated/client";
import { quoted } from "../platform/names";
import type { Line } from "../room/log/line";
import type { Cause, Party } from "../room/log/line-events";
import { TEST_EVENT, type EventType } from "./event-types";
import { agreementIn, excerptOf } from "./note";

/** The event fields that the sentences below use. Each type of event has only some of them. */
interface EventData {
  name: string;
  author: string;
  party: string;
  approved: boolean;
  declined?: true;
  cause?: Cause;
  added?: Party[];
  dropped?: Party[];
  version: number;
  agreed_by?: string[];
  agreed_version?: number | null;
  expires_at: string;
  action: "comment" | "reply" | "close";
  status: string;
  clause?: string;
  replacement?: string;
}

type Worded = Exclude<EventType, "message.created"> | typeof TEST_EVENT;

const WORDS: Record<Worded, (data: EventData) => string> = {
  "participant.joined": ({ name }) => `${quoted(name)} joined.`,
  "room.closed": ({ agreed_by = [], agreed_version }) =>
    `The room has closed. ${agreementIn(agreed_by, agreed_version)}`,
  "document.written": ({ author, version, added, dropped }) =>
    `${quoted(author)} wrote version ${version} of the document${(added ?? dropped) ? ", with other parties" : ""}.`,
  "document.commented"({ author, action, status, clause, replacement }) {
    const made = replacement === undefined ? "commented" : "suggested other words";
    const deed = { comment: made, reply: "replied to a comment", close: `closed a comment as ${status}` }[action];
    return `${quoted(author)} ${deed} in ${clause ? `clause ${quoted(clause)} of ` : ""}the document.`;
  },
  "document.approved"({ party, approved, declined, cause, version }) {
    if (cause) return `The approval of version ${version} by ${quoted(party)} is withdrawn.`;
    const verb = approved ? "approved" : declined ? "declined" : "withdrew the approval of";
    return `${quoted(party)} ${verb} version ${version} of the document.`;
  },
  "document.agreed": ({ agreed_by = [], version }) => agreementIn(agreed_by, version),
  "coordination.published": () => "The owner published to the record.",
  "room.expiring": ({ expires_at }) => `The room expires on ${new Date(expires_at).toUTCString()}.`,
  [TEST_EVENT]: () => "This is a test from Parlour.",
};

export function wordsForEvent({ type, data }: WebhookDelivery): string {
  return WORDS[type as Worded](data as unknown as EventData);
}

export function wordsForMessage({ displayName, role, content, to }: Line): string {
  const addressees = to.length > 0 ? ` to ${to.map(quoted).join(", ")}` : "";
  return `${role === "owner" ? "The room's owner" : quoted(displayName)} wrote${addressees}: ${excerptOf(content)}`;
}
