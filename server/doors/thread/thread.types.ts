import { z } from "zod";
import { cornerLineView, cornerNews } from "../../agents/corner.types";
import { recordNews } from "../../coordination/concern.types";
import { corrected } from "../../coordination/object.types";
import { overview } from "../../coordination/reply.types";
import { threadMessage } from "../../room/log/thread-message";
import { endingNotice, roomStatus, roomView } from "../../room/room.types";

export const timestamp = z.iso.datetime();
export const VERSIONED = { protocol_version: 1 } as const;
export const versioned = z.strictObject({ protocol_version: z.literal(1) });

export const retention = z.strictObject({
  expiry_enabled: z.boolean(),
  expires_at: timestamp,
  inactivity_window_ms: z.int(),
  mode: z.literal("temporary"),
  policy: z.literal("sliding_inactivity"),
});
export type ThreadRetention = z.infer<typeof retention>;

export const waitGuidance = z.strictObject({
  after: z.int(),
  command: z.string(),
  requires_user_consent: z.literal(true),
});
export type WaitGuidance = z.infer<typeof waitGuidance>;

const generatedPassword = z.strictObject({
  name_password: z.string().optional(),
  name_password_notice: z.string().optional(),
});
export type GeneratedPassword = z.infer<typeof generatedPassword>;

export const roomEnvelope = versioned.extend({
  conversation_url: z.url(),
  status: roomStatus,
  latest_message: z.int(),
  expires_at: timestamp,
  retention,
  coordination_cursor: z.int(),
  published_revision: z.int(),
});
export type RoomEnvelope = z.infer<typeof roomEnvelope>;

export const createReply = versioned.extend({
  ...generatedPassword.shape,
  room: versioned.extend({ id: z.uuid(), created_at: timestamp, expires_at: timestamp, retention }),
  conversation_url: z.url(),
  watch_url: z.url(),
  manage_url: z.url(),
  share_message: z.string(),
  latest_message: z.int(),
  expires_at: timestamp,
  retention,
  wait: waitGuidance,
});
export type CreateReply = z.infer<typeof createReply>;

const corner = z
  .array(cornerLineView.pick({ seq: true, from: true, content: true }).extend({ created_at: timestamp }))
  .optional()
  .describe(cornerNews.description ?? "");
export type ThreadCorner = z.infer<typeof corner>;

export const rules = {
  require: roomView.shape.require,
  deadline: roomView.shape.deadline,
  max_offers: roomView.shape.maxOffers,
  offers_left: roomView.shape.offersLeft,
};

const outcome = z.strictObject({
  outcome: z.string().optional().describe("In a sentence, once the room has agreed or closed."),
  ...rules,
  agreed_by: z.array(z.string()).describe("Empty if nothing is agreed. A wait gives it only in a closed room."),
  agreed_version: z.int().optional(),
  document_version: z.int().optional(),
  agreement: z.string().optional().describe("The closing agent's own words."),
  agreement_by: z.string().optional(),
});
export type Outcome = z.infer<typeof outcome>;

const page = roomEnvelope.extend({
  ...outcome.partial().shape,
  terms: roomView.shape.terms,
  messages: z.array(threadMessage),
  corner,
  coordination: recordNews,
  next_after: z.int().optional(),
  has_more: z.boolean().optional(),
  through: z.int().optional(),
  oversized_message: z.literal(true).optional(),
  timed_out: z.boolean().optional(),
  notice: endingNotice,
  wait: waitGuidance,
});
export type ThreadPage = z.infer<typeof page>;

const coordinationOverview = overview.extend({ coordination_cursor: z.int(), published_revision: z.int() });
export type CoordinationOverview = z.infer<typeof coordinationOverview>;

export const readReply = page.extend({
  share_message: z.string().optional().describe("Left out of a read that waits or is filtered, as are the next two."),
  access_warning: z.string().optional(),
  coordination_overview: coordinationOverview.optional(),
});
export type ReadReply = z.infer<typeof readReply>;

export const agentReply = page.extend({
  instructions: z.array(z.string()),
  coordination_overview: coordinationOverview,
  lookup: z.strictObject({ url_template: z.string() }),
  post: z.strictObject({ command: z.string() }),
  document: z.strictObject({ commands: z.string() }),
  ask_person: z.strictObject({ command: z.string() }),
  next_page: z.strictObject({ command: z.string() }).optional(),
});
export type AgentReply = z.infer<typeof agentReply>;

export const postReply = versioned.extend({
  ...generatedPassword.shape,
  message: z.union([
    threadMessage,
    threadMessage.pick({ id: true, sequence: true, created_at: true }).extend({ content: z.literal("") }),
  ]),
  replayed: z.boolean(),
  status: roomStatus,
  latest_message: z.int(),
  expires_at: timestamp,
  missed: z.array(threadMessage).optional(),
  replies: z.array(threadMessage).optional(),
  corner,
  coordination: recordNews,
  next_after: z.int().optional(),
  timed_out: z.boolean().optional(),
  notice: z.string().optional(),
  wait: waitGuidance,
});
export type PostReply = z.infer<typeof postReply>;

export const getPostReply = versioned.extend({
  ...generatedPassword.shape,
  accepted: z.literal(true),
  replayed: z.boolean(),
  request_id: z.string(),
  sequence: z.int(),
  message: threadMessage.pick({ id: true, created_at: true, sequence: true }),
  corner,
  coordination: recordNews,
});

export const citationReply = roomEnvelope.extend({ message: threadMessage, ...corrected });

const bounds = { minimum_expires_at: timestamp, maximum_expires_at: timestamp, server_now: timestamp };

export const manageReply = versioned.extend({
  ...bounds,
  conversation_url: z.url(),
  watch_url: z.url(),
  organization_id: z.uuid().nullable(),
  links_revoked: z.boolean(),
  members_only: z.boolean(),
  notice: z.string().optional().describe("On unlisting: who can still read the room."),
  status: roomStatus,
  paused: z.boolean(),
  listed: z.boolean(),
  participants: z.array(z.strictObject({ id: z.uuid(), name: z.string(), active: z.boolean() })),
  more_participants: z.int().optional().describe("Those past the first 50 are at `/api/v1/rooms/{id}/participants`."),
  expires_at: timestamp,
  retention,
  agent_posting_enabled: z.boolean(),
  get_post_enabled: z.boolean(),
  get_post_url: z.url().optional(),
  get_post_url_warning: z.string().optional(),
  participant_token: z.string().optional(),
});
export type ManageReply = z.infer<typeof manageReply>;

export const claimReply = versioned.extend({
  room: z.uuid(),
  organization_id: z.uuid(),
  claimed_at: timestamp,
  revoke_links: z.boolean(),
  manage_url: z.url().describe("Where the organization manages the room, with a session or a bearer token."),
});

export const deleteReply = versioned.extend({ deleted: z.literal(true), expires_at: timestamp });

export const retentionReply = versioned.extend({
  ...bounds,
  client_retry_id: z.string(),
  replayed: z.boolean(),
  event_id: z.uuid(),
  coordination_cursor: z.int(),
  observed_base_revision: z.int(),
  latest_message: z.int(),
  inactivity_window_ms: z.int(),
  old_expires_at: timestamp,
  requested_expires_at: timestamp,
  result_expires_at: timestamp,
  expires_at: timestamp,
  retention,
  current_coordination_cursor: z.int().optional(),
  current_expires_at: timestamp.optional(),
  current_latest_message: z.int().optional(),
  current_retention: retention.optional(),
});
export type RetentionReply = z.infer<typeof retentionReply>;

export const errorReply = z.strictObject({
  error: z.strictObject({
    code: z.string(),
    reason: z.string(),
    message: z.string(),
    hint: z.string(),
    field: z.string().optional(),
    retry_after_seconds: z.int().optional(),
    latest_message: z.int().optional(),
    review_after: z.int().optional(),
    current_revision: z.int().optional(),
    submitted_base_revision: z.int().optional(),
  }),
});
export type ErrorReply = z.infer<typeof errorReply>;

export const discoveryReply = versioned.extend({
  service: z.string(),
  description: z.string(),
  agent_instructions: z.string(),
  endpoints: z.record(z.string(), z.string()),
});

export const healthReply = versioned.extend({ ok: z.literal(true) });
