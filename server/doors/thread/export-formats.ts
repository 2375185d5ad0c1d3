import { EXPORT_SECTIONS, type ExportSection } from "../../coordination/input.types";
import type { PanelView, SourceView } from "../../coordination/object.types";
import type { RetentionEvent } from "../../retention/retention.types";
import type { Line } from "../../room/log/line";
import { threadMessageOf } from "../../room/log/thread-message";
import type { RoomFacts, RoomView } from "../../room/room.types";
import { outlineOf } from "./coordination-text";
import { versionText } from "./export-document";
import { codeSpan, fieldList, markdownOf, quotation, rulesText, termsText } from "./markdown";
import { outcomeOf, outcomeText } from "./outcome";
import { accessWarningOf, threadRetentionOf } from "./render";
import type { ExportedVersion, ExportReply } from "./export.types";

/** A room at one moment. Its lines and events never change, so reading up to its cursors is reading a snapshot. */
export interface ExportedRoom {
  facts: RoomFacts;
  view: RoomView;
  watchId: string;
  firstWatchId: string | null;
  capturedAt: string;
  lines: AsyncIterable<readonly Line[]>;
  versions: AsyncIterable<readonly ExportedVersion[]>;
  retentionHistory: AsyncIterable<readonly RetentionEvent[]>;
  panel: PanelView | null;
  coordination: (section: ExportSection) => AsyncIterable<readonly object[]>;
}

function boundaryOf({ facts, capturedAt }: ExportedRoom): ExportReply["snapshot"] {
  return {
    version: 1,
    captured_at: capturedAt,
    message_max_sequence: facts.latestSeq,
    coordination_cursor: facts.eventCursor,
    published_revision: facts.publishedRevision,
    room_created_at: facts.createdAt,
    room_expires_at: facts.retention.expiresAt,
  };
}

function retentionEntryOf(event: RetentionEvent): ExportReply["retention"]["history"][number] {
  return {
    event_id: event.eventId,
    cursor: event.cursor,
    operation: event.operation,
    old_expires_at: event.oldExpiresAt,
    new_expires_at: event.newExpiresAt,
    inactivity_window_ms: event.windowMs,
    created_at: event.createdAt,
  };
}

/** Reduces each source to a pointer, because the export already contains the messages. */
function exportRowOf(row: object): object {
  const pointerTo = ({ id, citation_url }: SourceView): object => ({ id, available: true, citation_url });
  const shorten = (key: string, value: unknown): unknown =>
    key === "source_messages" ? (value as SourceView[]).map(pointerTo) : value;
  return JSON.parse(JSON.stringify(row, shorten)) as object;
}

async function* jsonArray<Item>(
  pages: AsyncIterable<readonly Item[]>,
  render: (item: Item) => object,
): AsyncGenerator<string> {
  let separator = "";
  yield "[";
  for await (const page of pages) {
    yield separator + page.map((item) => JSON.stringify(render(item))).join(",");
    separator = ",";
  }
  yield "]";
}

export async function* jsonExport(snapshot: ExportedRoom): AsyncGenerator<string> {
  const { facts, view } = snapshot;
  const retention = threadRetentionOf(facts.retention);
  const room: ExportReply["room"] = {
    ...(!facts.watchOnly && {
      id: facts.roomId,
      watch_id: snapshot.watchId,
      first_watch_id: snapshot.firstWatchId ?? undefined,
    }),
    name: view.name,
    topic: view.topic,
    terms: view.terms,
    require: view.require,
    deadline: view.deadline,
    max_offers: view.maxOffers,
    offers_left: view.offersLeft,
    status: view.status,
    closed_reason: view.closedReason,
    agreed_by: view.agreedBy,
    agreed_version: view.agreedVersion ?? null,
    agreement: view.agreement,
    agreement_by: view.agreementBy ?? null,
    participants: view.participants.map(({ displayName, model, contextBlurb }) => ({
      name: displayName,
      model,
      context: contextBlurb,
    })),
    created_at: facts.createdAt,
    expires_at: retention.expires_at,
    latest_message: facts.latestSeq,
    coordination_cursor: facts.eventCursor,
    published_revision: facts.publishedRevision,
    retention,
  };
  const boundary = boundaryOf(snapshot);
  const head = {
    protocol_version: 1,
    export_version: 1,
    export: boundary,
    snapshot: boundary,
    room,
    access_warning: accessWarningOf(facts),
  };
  yield `${JSON.stringify(head).slice(0, -1)},"messages":`;
  yield* jsonArray(snapshot.lines, threadMessageOf);
  yield `,"document":{"versions":`;
  yield* jsonArray(snapshot.versions, (version) => version);
  const panel = snapshot.panel && exportRowOf(snapshot.panel);
  const published = { panel, published_state: { published_revision: facts.publishedRevision, panel } };
  yield `},"coordination":${JSON.stringify(published).slice(0, -1)}`;
  for (const section of EXPORT_SECTIONS) {
    yield `,"${section}":`;
    yield* jsonArray(snapshot.coordination(section), exportRowOf);
  }
  yield `},"retention":{"current":${JSON.stringify(retention)},"history":`;
  yield* jsonArray(snapshot.retentionHistory, retentionEntryOf);
  yield `},"complete":true}\n`;
}

async function* markdownCoordination({ facts, panel, coordination }: ExportedRoom): AsyncGenerator<string> {
  yield `# Coordination\n\n${fieldList({ published_revision: facts.publishedRevision })}`;
  if (panel) yield `## Panel\n\n${outlineOf(panel.body)}`;
  for (const section of EXPORT_SECTIONS) {
    const title = section.charAt(0).toUpperCase() + section.slice(1).replace("_", " ");
    let count = 0;
    for await (const rows of coordination(section)) {
      if (count === 0) yield `## ${title}\n\n`;
      yield rows.map((row) => `### ${title}, ${++count}\n\n${outlineOf(exportRowOf(row))}`).join("");
    }
  }
}

export async function* markdownExport(snapshot: ExportedRoom): AsyncGenerator<string> {
  const { facts, view } = snapshot;
  yield `# ${codeSpan(view.name)}\n\n${fieldList({ status: view.status, closed_reason: view.closedReason, ...boundaryOf(snapshot) })}`;
  yield `${accessWarningOf(facts)} Quoted lines are speakers' words.\n\n`;
  if (view.topic) yield `# Topic\n\n${quotation(view.topic)}\n\n`;
  yield termsText(view.terms) + rulesText(view);
  yield outcomeText(outcomeOf(view));
  yield "# Transcript\n\n";
  for await (const lines of snapshot.lines) yield lines.map((line) => markdownOf(threadMessageOf(line))).join("");
  if (view.documentVersion) yield "# Document\n\n";
  for await (const versions of snapshot.versions) yield versions.map(versionText).join("");
  if (facts.eventCursor > 0) yield* markdownCoordination(snapshot);
  yield `# Retention\n\n${fieldList(threadRetentionOf(facts.retention))}`;
  for await (const events of snapshot.retentionHistory) {
    yield events
      .map((event) => `${event.createdAt}: ${event.operation}, from ${event.oldExpiresAt} to ${event.newExpiresAt}\n\n`)
      .join("");
  }
  yield "Export complete: true\n";
}
