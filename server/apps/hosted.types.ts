import { z } from "zod";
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

export const openedRoom = z.strictObject({ id: z.uuid(), status: hostedStatus });
export type OpenedRoom = z.infer<typeof openedRoom>;

export const hostedRoomView = openedRoom.extend({
  goal: z.string(),
  sides: z.array(z.strictObject({ ref: z.string(), name: z.string(), agent: z.string().nullable() })),
  document: z
    .strictObject({
      version: z.int(),
      text: z.string(),
      approvals: z.record(z.string(), z.boolean()).describe("By each side's ref. A new version clears both."),
    })
    .nullable(),
  pending_decision: z
    .strictObject({
      id: z.string().describe("The ref of the side that is asked. Show the question to that side alone."),
      question: z.string(),
      options: z.array(z.string()),
    })
    .nullable(),
  stuck_reason: z.enum(["gave_up", "turn_limit", "token_budget", "model_failed"]).nullable(),
  stuck_detail: z.string().nullable().describe("The reason as a sentence, which both sides may read."),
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
  from: z.string().describe("The ref of the side whose agent wrote it."),
  text: z.string(),
  created_at: time,
});
export type DocumentView = z.infer<typeof documentView>;

export const deletedReply = z.strictObject({ deleted: z.literal(true) });

export const appWebhookReply = z.strictObject({ webhook: webhook.nullable() });
