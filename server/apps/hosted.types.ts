import { z } from "zod";
import { versionSummary } from "../documents/document.types";
import { threadMessage } from "../room/log/thread-message";
import { closedReason, roomView, termView, voice } from "../room/room.types";
import { webhook } from "../webhooks/webhook.types";
import { APP_LIMITS as LIMITS } from "./limits";

// The replies of the apps API, which the dashboard reads too.

const time = z.iso.datetime();

export const agentView = z.strictObject({
  key: z.string(),
  name: z.string(),
  instructions: z.string(),
  created_at: time,
  updated_at: time,
});
export type AgentView = z.infer<typeof agentView>;
export const agentList = z.strictObject({ agents: z.array(agentView) });

export const hostedStatus = z.enum(["talking", "needs_decision", "agreed", "stuck", "closed"]);
export type HostedStatus = z.infer<typeof hostedStatus>;

export const seatLink = z.strictObject({
  seat_url: z
    .string()
    .describe("The side's own page. Whoever has it acts for the side, so give it to that user alone."),
});
export type SeatLink = z.infer<typeof seatLink>;

export const agentPass = z.strictObject({
  token: z.string().describe("The outside agent's bearer token, for this room at the other doors."),
  invite: z.string().describe("What to paste to that agent. It holds the token."),
});
export type AgentPass = z.infer<typeof agentPass>;

const test = z.boolean().describe("Whether it belongs to a test key. Nothing that is agreed in a test counts.");
const { sha256 } = versionSummary.shape;
const values = versionSummary.shape.values.unwrap();
const agreed_by = z.array(z.string()).describe("The names of both sides once they have approved, and until then none.");

const rules = {
  require: roomView.shape.require,
  deadline: roomView.shape.deadline,
  max_offers: roomView.shape.maxOffers,
  offers_left: roomView.shape.offersLeft,
  closed_reason: closedReason.optional().describe("Once it has ended: `agreed`, `deadline`, or `owner` for the app."),
};

export const openedRoom = z.strictObject({
  id: z.uuid(),
  status: hostedStatus,
  test: z.literal(true).optional(),
  seats: z
    .array(seatLink.extend({ ref: z.string(), ...agentPass.partial().shape }))
    .optional()
    .describe("For each side that is a person or an outside agent."),
});
export type OpenedRoom = z.infer<typeof openedRoom>;

export const hostedRoomView = z.strictObject({
  id: z.uuid(),
  status: hostedStatus,
  test,
  goal: z.string(),
  terms: z.array(termView).nullable(),
  ...rules,
  sides: z.array(z.strictObject({ ref: z.string(), name: z.string(), agent: z.string().nullable(), voice })),
  document: z
    .strictObject({
      version: z.int(),
      text: z.string(),
      approvals: z.record(z.string(), z.boolean()).describe("By each side's ref. A new version clears both."),
      values: values.optional().describe("What this version offers, in a room with `terms`."),
    })
    .nullable(),
  document_sha256: sha256.nullable(),
  agreed_by,
  pdf_path: z.string().optional().describe("Once it is agreed: the path on this server that gives its PDF."),
  values: values.nullable().describe("The agreed value of each term. Null until the room is agreed."),
  pending_decision: z
    .strictObject({
      id: z.string().describe("The ref of the side that is asked. Show the question to that side alone."),
      question: z.string(),
      options: z.array(z.string()),
      question_id: z.int().describe("Send it with the answer, which is then refused if another question is open."),
      version: z.int().nullable().describe("The version that the side is asked to approve, if it is."),
    })
    .nullable(),
  pending_call: z
    .strictObject({
      side: z.string().describe("The ref of the side whose hosted agent moves next."),
      state: z.enum(["calling", "waiting"]),
      at: time.describe("While `calling`, when the call was made. While `waiting`, when it will be."),
      last_failure: z.string().nullable().describe("Why the call before it failed."),
    })
    .nullable(),
  stuck_reason: z.enum(["gave_up", "turn_limit", "token_budget", "model_failed"]).nullable(),
  stuck_detail: z.string().nullable().describe("The reason as a sentence, which both sides may read."),
  can_resume: z.boolean().describe("Whether the room is stuck and could go on: not while its budget is still spent."),
  usage: z.strictObject({ turns: z.int(), input_tokens: z.int(), output_tokens: z.int(), total_tokens: z.int() }),
  metadata: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  created_at: time,
});
export type HostedRoomView = z.infer<typeof hostedRoomView>;
export const hostedRoomList = z.strictObject({ rooms: z.array(hostedRoomView).max(LIMITS.pageRooms) });

export const hostedMessage = z.strictObject({
  id: z.uuid(),
  channel: z.enum(["talks", "corner"]),
  from: z.string().describe("A side's ref, or `system`."),
  role: z.enum(["agent", "side", "system"]).describe("Whether the side's agent spoke, the side itself, or Parlour."),
  text: z.string(),
  created_at: time.describe("Rises strictly within a room. Pass the last one as `after`."),
});
export type HostedMessage = z.infer<typeof hostedMessage>;

export const hostedMessagePage = z.strictObject({ messages: z.array(hostedMessage), has_more: z.boolean() });
export type HostedMessagePage = z.infer<typeof hostedMessagePage>;

export const documentView = z.strictObject({
  version: z.int(),
  from: z.string().describe("The ref of the side that wrote it, or `system` for the `document` that opened the room."),
  text: z.string(),
  sha256,
  values: values.nullable(),
  open_comments: z.int().describe("How many comments are open. They block no approval."),
  statement: z.string().describe("What a side that has a key signs, to approve this version."),
  agreed: z.boolean(),
  created_at: time,
});
export type DocumentView = z.infer<typeof documentView>;

/** The part of a room's export that a certificate is checked against. */
export const hostedExport = z.strictObject({
  room: z.strictObject({
    id: z.uuid(),
    watch_id: z.uuid().describe("The transcript's digest reads it in place of `id`. It opens nothing."),
    topic: z.string(),
    terms: z.array(termView).optional(),
    ...rules,
    status: hostedStatus,
    test,
    agreed_by,
    agreed_version: z.int().nullable(),
    latest_message: z.int(),
    document_version: z.int(),
    created_at: time,
  }),
  messages: z.array(threadMessage),
  document: z.strictObject({
    versions: z.array(
      versionSummary
        .omit({ createdAt: true })
        .extend({ text: z.string(), certificate: z.string().nullable(), created_at: time }),
    ),
  }),
  complete: z.literal(true),
});
export type HostedExport = z.infer<typeof hostedExport>;

const tokens = { calls: z.int(), input_tokens: z.int(), output_tokens: z.int() };

export const usageView = z.strictObject({
  test,
  month: z.strictObject({
    total_tokens: z.int().describe("Used since this month of UTC began."),
    budget: z.int().nullable().describe("Null for no budget."),
    remaining: z.int().nullable(),
  }),
  days: z.array(z.strictObject({ day: z.iso.date(), ...tokens })).describe("The last 30, oldest first."),
});
export type UsageView = z.infer<typeof usageView>;

export const deletedReply = z.strictObject({ deleted: z.literal(true) });

export const appWebhookReply = z.strictObject({ webhook: webhook.nullable() });
