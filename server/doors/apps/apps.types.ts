import { z } from "zod";
import * as requests from "../../apps/hosted-requests.types";
import * as replies from "../../apps/hosted.types";
import type { AppScope } from "../../apps/limits";
import { issuedWebhook, queued } from "../../webhooks/webhook.types";

export const errorReply = z.strictObject({
  error: z.strictObject({
    code: z.string(),
    message: z.string(),
    hint: z.string(),
    field: z.string().optional(),
    retry_after_seconds: z.int().optional(),
    current_version: z.int().optional(),
  }),
});
export type ErrorReply = z.infer<typeof errorReply>;

export interface AppsRoute {
  summary: string;
  scope: AppScope;
  query?: z.ZodObject;
  body?: z.ZodObject;
  /** The statuses of success. */
  statuses: number[];
  reply: z.ZodType;
}

const reads = { scope: "rooms:read", statuses: [200] } satisfies Partial<AppsRoute>;
const writes = { scope: "rooms:write", statuses: [200] } satisfies Partial<AppsRoute>;
const room = replies.hostedRoomView;

/** Every route of the door. A test holds the door to it. */
export const APPS_ROUTES: Record<string, AppsRoute> = {
  "POST /v1/agents": {
    ...writes,
    summary: "Save an agent template",
    body: requests.agentRequest,
    statuses: [200, 201],
    reply: replies.agentView,
  },
  "GET /v1/agents": { ...reads, summary: "List the templates", reply: replies.agentList },
  "GET /v1/agents/:key": { ...reads, summary: "Read a template", reply: replies.agentView },
  "DELETE /v1/agents/:key": { ...writes, summary: "Delete a template", reply: replies.deletedReply },
  "POST /v1/rooms": {
    ...writes,
    summary: "Open a room",
    body: requests.openRoomRequest,
    statuses: [201],
    reply: replies.openedRoom,
  },
  "GET /v1/rooms": {
    ...reads,
    summary: "List rooms, newest first",
    query: requests.listRoomsQuery,
    reply: replies.hostedRoomList,
  },
  "GET /v1/rooms/:id": { ...reads, summary: "Read a room", query: requests.roomQuery, reply: room },
  "DELETE /v1/rooms/:id": { ...writes, summary: "Erase a room", reply: replies.deletedReply },
  "GET /v1/rooms/:id/messages": {
    ...reads,
    summary: "Read the talks and one side's corner",
    query: requests.messagesQuery,
    reply: replies.hostedMessagePage,
  },
  "GET /v1/rooms/:id/documents/:version": {
    ...reads,
    summary: "Read a version of the document",
    reply: replies.documentView,
  },
  "POST /v1/rooms/:id/decisions/:ref": {
    ...writes,
    summary: "Answer the question that a side was asked",
    body: requests.decisionRequest,
    reply: room,
  },
  "POST /v1/rooms/:id/sides/:ref/approve": {
    ...writes,
    summary: "Approve the document for a side",
    body: requests.approvalRequest,
    reply: room,
  },
  "POST /v1/rooms/:id/sides/:ref/messages": {
    ...writes,
    summary: "Write to a side's corner, and resume a stuck room",
    body: requests.cornerRequest,
    statuses: [201],
    reply: replies.hostedMessage,
  },
  "POST /v1/rooms/:id/close": { ...writes, summary: "Stop the talks", reply: room },
  "POST /v1/webhook": {
    ...writes,
    summary: "Set the webhook for status changes",
    body: requests.webhookRequest,
    reply: issuedWebhook,
  },
  "GET /v1/webhook": { ...reads, summary: "Read the webhook and its deliveries", reply: replies.appWebhookReply },
  "DELETE /v1/webhook": { ...writes, summary: "Remove the webhook", reply: replies.deletedReply },
  "POST /v1/webhook/test": { ...writes, summary: "Send a test event", statuses: [202], reply: queued },
};
