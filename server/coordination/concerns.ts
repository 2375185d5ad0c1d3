import type { Database } from "../platform/database/database";
import { nameKeyOf } from "../platform/names";
import type { Access } from "../room/access/access";
import type { Edit } from "../room/changes/change-room";
import { CONCERN_EVENT, concern, type Concern } from "./concern.types";
import type { Participant } from "../room/room-state";
import { titleOf } from "./content";
import { revisionKey, type IndexRow, type CoordinationEvent, type Lists, type Logged, type Revision } from "./log";
import { RecordReader } from "./record-reader";
import { lookUp } from "./sources";
import { excerptOf } from "./views/parts";

// Works out whom a coordination event concerns. This is stored by name, so a name's next holder sees its open tasks.

const PAGE = 10;

type About = Logged<Lists["concern"]>;
type Named = [label: string, why: Concern["why"]];

const all = (labels: string[], why: Concern["why"]): Named[] => labels.map((label) => [label, why]);

async function namedIn(record: RecordReader, { kind, body }: Revision): Promise<Named[]> {
  switch (kind) {
    case "request.create":
      return [[body.owner_label, "assigned"]];
    case "request.progress": {
      const request = await record.require("request", body.request_id);
      const [creation] = await record.entries("revision", { subject: request.id }, 1);
      return [
        [String(request.subject), "assigned"],
        ...all(creation ? [creation.event.proposal.speaker.label] : [], "author"),
      ];
    }
    case "panel.replace":
      return body.next_actions.map(({ owner_label: label }) => [label, "assigned"]);
    case "decision.proposal":
      return all(body.required_approver_labels, "approver");
    case "decision.position":
      return [[body.participant_label, "named"]];
    case "claim.correction": {
      if (body.target.type !== "message") return [];
      const corrected = (await lookUp(record, [body.target.message_id]))(body.target.message_id);
      return all(corrected ? [corrected.author] : [], "named");
    }
    case "decision.supersession":
      return [];
  }
}

/** Whether the event leaves a task for a name that it concerns for this reason. */
function staysOpen(event: About, why: Concern["why"]): boolean {
  const { kind, body } = event.proposal;
  if (why === "approver") return event.type !== "ended" && event.operation !== "decision.accepted";
  if (why !== "assigned" || event.type !== "published") return false;
  return kind === "request.create" || (kind === "request.progress" && !["done", "withdrawn"].includes(body.status));
}

/** A later event with the same topic replaces an earlier one. A request is changed only by a publication. */
function topicOf({ type, proposal: { kind, requestId, proposalId } }: About): string {
  return requestId && (type === "published" || kind === "request.create") ? requestId : proposalId;
}

/** Maps the key of each name that the event concerns to its most important reason. */
async function concernedBy(record: RecordReader, event: About): Promise<Map<string, Concern["why"]>> {
  const { proposalId, revision, speaker } = event.proposal;
  const revisionAt = async (number: number): Promise<Revision> =>
    (await record.require("revision", revisionKey(proposalId, number))).event.proposal;
  const isRevision = event.type === "proposed" && revision > 1;
  const dropped = isRevision ? await namedIn(record, await revisionAt(revision - 1)) : [];
  const named = [
    ...dropped.map(([label]): Named => [label, "named"]),
    ...all([speaker.label, (await revisionAt(1)).speaker.label], "author"),
    ...(await namedIn(record, event.proposal)).toReversed(),
  ];
  return new Map(named.map(([label, why]) => [nameKeyOf(label), why]));
}

function noteOf({ kind, body }: Revision): string | undefined {
  if (kind !== "request.progress") return undefined;
  return body.blockers[0] ?? body.unverified_explanation ?? body.evidence[0]?.reported_verification;
}

function concernOf(record: RecordReader, event: About, why: unknown): Concern {
  const { kind, proposalId, requestId, speaker } = event.proposal;
  const isRequest = event.type === "published" && requestId;
  const isDecision = event.type === "published" && kind === "decision.proposal";
  const reason = event.type === "ended" ? event.reason : undefined;
  const note = noteOf(event.proposal);
  return {
    cursor: event.cursor,
    why: concern.shape.why.parse(why),
    operation: event.operation,
    kind,
    title: excerptOf(record, titleOf(event.proposal)),
    by: (event.type === "ended" ? event.speaker : speaker).label,
    ...(reason && { reason: excerptOf(record, reason) }),
    ...(isRequest && { request_id: requestId }),
    ...(note && { note: excerptOf(record, note) }),
    url: record.url(isRequest ? `requests/${requestId}` : `${isDecision ? "decisions" : "proposals"}/${proposalId}`),
  };
}

/** Wakes the seats that an event concerns, and returns the index rows. A seat's own act, or a rebase, wakes nobody. */
export async function notifyConcerned(
  { draft }: Edit,
  record: RecordReader,
  event: Logged<CoordinationEvent>,
): Promise<IndexRow[]> {
  if (!("proposal" in event) || (event.type === "proposed" && event.proposal.rebasedBy)) return [];
  const concerned = await concernedBy(record, event);
  const speaker = event.type === "ended" ? event.speaker : event.proposal.speaker;
  const isOwnAct = event.type === "published" ? event.isTask : speaker.authority === "participant";
  const actor = isOwnAct ? nameKeyOf(speaker.label) : "";
  // An ending is indexed for its own author too, so that it closes their open task.
  if (event.type === "proposed") concerned.delete(actor);
  for (const seat of draft.room.participants) {
    const why = seat.nameKey && seat.nameKey !== actor && !seat.leftAt && concerned.get(seat.nameKey);
    if (!why) continue;
    draft.updateParticipant(seat, { concernSeq: event.cursor });
    draft.emit(CONCERN_EVENT, { seatId: seat.id, concern: concernOf(record, event, why) });
  }
  return [...concerned].map(([name, why]) => ({
    list: "concern",
    id: `${topicOf(event)} ${name}`,
    parent: name,
    subject: why,
    status: staysOpen(event, why) ? "open" : null,
  }));
}

/** The next events that concern a seat or, with `open`, the newest that still leave it something to do. */
export async function concernsOf(
  db: Database,
  access: Access,
  origin: string,
  seat: Participant,
  which: { after: number } | "open",
): Promise<Concern[]> {
  const record = new RecordReader(db.prisma, access, origin);
  const parent = nameKeyOf(seat.name);
  const entries = await (which === "open"
    ? record.entries("concern", { parent, status: which }, -PAGE)
    : record.entries("concern", { parent, cursor: { gt: which.after } }, PAGE));
  return entries.map(({ event, subject }) => concernOf(record, event, subject));
}
