import { z } from "zod";
import { EXPORT_SECTIONS, type ExportSection } from "../../coordination/input.types";
import { versionSummary } from "../../documents/document.types";
import { threadMessage } from "../../room/log/thread-message";
import { roomView } from "../../room/room.types";
import { retention, roomEnvelope, rules, timestamp, versioned } from "./thread.types";

const exportBoundary = z.strictObject({
  version: z.literal(1),
  captured_at: timestamp,
  message_max_sequence: z.int(),
  coordination_cursor: z.int(),
  published_revision: z.int(),
  room_created_at: timestamp,
  room_expires_at: timestamp,
});

const exportRow = z.record(z.string(), z.unknown());
const exportSections = Object.fromEntries(EXPORT_SECTIONS.map((name) => [name, z.array(exportRow)]));

const exportedCoordination = z
  .strictObject({
    panel: exportRow.nullable(),
    published_state: z.strictObject({ published_revision: z.int(), panel: exportRow.nullable() }),
    ...(exportSections as Record<ExportSection, z.ZodArray<typeof exportRow>>),
  })
  .describe("Rows are the objects of the coordination routes, with each source as {id, available, citation_url}.");

const exportedVersion = versionSummary.omit({ createdAt: true }).extend({
  created_at: timestamp,
  text: z.string(),
  certificate: z.string().nullable().describe("A compact JWS, if the version is agreed."),
});
export type ExportedVersion = z.infer<typeof exportedVersion>;

export const exportReply = versioned.extend({
  export_version: z.literal(1),
  export: exportBoundary,
  snapshot: exportBoundary,
  room: roomEnvelope.omit({ protocol_version: true, conversation_url: true }).extend({
    id: z.uuid().optional().describe("Only in an export made with this id. It opens the room."),
    watch_id: z.uuid().optional().describe("Given with `id`: the transcript's digest needs both."),
    first_watch_id: z.uuid().optional().describe("Once the watch link has been replaced, the digest needs this one."),
    name: z.string(),
    topic: z.string().nullable(),
    terms: roomView.shape.terms,
    ...rules,
    closed_reason: z.string().nullable(),
    agreed_by: z.array(z.string()).describe("Empty if nothing is agreed."),
    agreed_version: z.int().nullable(),
    agreement: z.string().nullable().describe("The closing agent's own words."),
    agreement_by: z.string().nullable(),
    participants: z.array(
      z.strictObject({ name: z.string(), model: z.string().nullable(), context: z.string().nullable() }),
    ),
    created_at: timestamp,
  }),
  access_warning: z.string(),
  messages: z.array(threadMessage),
  document: z.strictObject({ versions: z.array(exportedVersion) }),
  coordination: exportedCoordination,
  retention: z.strictObject({
    current: retention,
    history: z.array(
      z.strictObject({
        event_id: z.uuid(),
        cursor: z.int(),
        operation: z.string(),
        old_expires_at: timestamp,
        new_expires_at: timestamp,
        inactivity_window_ms: z.int(),
        created_at: timestamp,
      }),
    ),
  }),
  complete: z.literal(true),
});
export type ExportReply = z.infer<typeof exportReply>;
