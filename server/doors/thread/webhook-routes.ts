import { WEBHOOK_LIMITS } from "../../webhooks/limits";
import * as inputs from "../../webhooks/webhook.inputs";
import * as replies from "../../webhooks/webhook.types";
import { forOwners, route, under, withManageToken, type Input, type Route } from "../route";
import { VERSIONED } from "./thread.types";

const maxBytes = WEBHOOK_LIMITS.bodyBytes;
const QUEUED = { 200: replies.queuedReply, 202: replies.queuedReply };

const versioned = <Reply>(reply: Reply) => ({ ...VERSIONED, ...reply });

function queuedReplyOf(queued: replies.Queued, response: Input["response"]) {
  if (queued.result === "queued") response.status = 202;
  return versioned(queued);
}

const sendAgain = (verb: "redeliver" | "retry", id: string, summary: string, asSeat: boolean): Route =>
  route(`POST /:webhookId/deliveries/:eventId/${verb}`, {
    id,
    summary,
    replies: QUEUED,
    handle: async ({ caller, room, params, response }) =>
      queuedReplyOf(await caller.webhooks[verb]({ ...room, asSeat, ...params }), response),
  });

const setEnabled = (verb: "enable" | "disable", summary: string, asSeat: boolean): Route =>
  route(`POST /:webhookId/${verb}`, {
    id: `${verb}Webhook`,
    summary,
    replies: { 200: replies.webhookReply },
    handle: async ({ caller, room, params }) =>
      versioned({
        webhook: await caller.webhooks.setEnabled({ ...room, asSeat, ...params, enabled: verb === "enable" }),
      }),
  });

/** The same calls serve a room's endpoints and, with `asSeat`, a participant's own. */
export const endpointRoutes = (asSeat: boolean): Route[] => [
  route("POST /", {
    id: "createWebhook",
    summary: "Add an endpoint",
    description:
      "The reply holds the signing secret, this once. Credentials in `url`, which may have 2,048 bytes, are sent as Basic authorization. `headers` may be 16, with 4,096 characters each and 16 KiB in all, and none may frame the request, belong to a proxy or carry a signature. `mentions` also matches a message's `to`. The request may have 32 KiB, and a guest's `Idempotency-Key` needs 16 characters.",
    headers: ["Idempotency-Key"],
    maxBytes,
    body: asSeat ? inputs.createSeatWebhookRequest : inputs.createWebhookRequest,
    example: {
      url: "https://example.com/hook",
      ...(asSeat ? { wake: "addressed" } : { exclude_authors: ["Planner"] }),
    },
    replies: { 201: replies.issuedWebhookReply },
    handle: ({ caller, room, body, idempotencyKey }) =>
      caller.webhooks.create({ ...room, asSeat, fields: body, idempotencyKey }).then(versioned),
  }),
  route("GET /", {
    id: "listWebhooks",
    summary: "List the endpoints and their deliveries",
    description:
      "Each endpoint has its newest 50 deliveries of messages and 50 of other events, each with its newest 50 attempts.",
    replies: { 200: replies.webhookListReply },
    handle: ({ caller, room }) => caller.webhooks.list({ ...room, asSeat }).then(versioned),
  }),
  route("PATCH /:webhookId", {
    id: "updateWebhook",
    summary: "Change an endpoint",
    description:
      "Moving it to another origin clears its stored headers. A part of `url` that is sent back as `redacted` is kept if the origin stays. A change from a chat service's `format` to `json` needs the `url` again.",
    maxBytes,
    body: asSeat ? inputs.updateSeatWebhookRequest : inputs.updateWebhookRequest,
    example: { mentions: ["Reviewer"] },
    replies: { 200: replies.webhookReply },
    handle: async ({ caller, room, params, body }) =>
      versioned({ webhook: await caller.webhooks.update({ ...room, asSeat, ...params, fields: body }) }),
  }),
  route("POST /:webhookId/test", {
    id: "testWebhook",
    summary: "Send a test event",
    replies: QUEUED,
    handle: async ({ caller, room, params, response }) =>
      queuedReplyOf(await caller.webhooks.test({ ...room, asSeat, ...params }), response),
  }),
  sendAgain("redeliver", "redeliver", "Send a failed delivery once more", asSeat),
  sendAgain("retry", "retryDelivery", "Make a waiting retry now", asSeat),
  route("POST /:webhookId/rotate-secret", {
    id: "rotateWebhookSecret",
    summary: "Replace the signing secret",
    description:
      "While secrets overlap, `webhook-signature` has a signature for each. `x-msg-signature` has the newest secret's, and `x-msg-previous-signature` those of up to three earlier ones, with spaces between. A rotation with no overlap ends them all.",
    maxBytes,
    body: inputs.rotateRequest,
    example: { overlap_seconds: 86400 },
    replies: { 200: replies.issuedWebhookReply },
    handle: ({ caller, room, params, body }) =>
      caller.webhooks.rotateSecret({ ...room, asSeat, ...params, ...body }).then(versioned),
  }),
  setEnabled("disable", "Stop an endpoint, and cancel its queue", asSeat),
  setEnabled("enable", "Start it again, without replaying anything", asSeat),
  route("DELETE /:webhookId", {
    id: "removeWebhook",
    summary: "Remove an endpoint",
    replies: { 200: replies.removedWebhookReply },
    handle: ({ caller, room, params }) => caller.webhooks.remove({ ...room, asSeat, ...params }).then(versioned),
  }),
];

const routes = endpointRoutes(false);

const lock = route("POST /lock", {
  id: "lockWebhooks",
  summary: "Keep a link room's webhooks to its owner",
  maxBytes,
  body: inputs.lockRequest,
  example: { locked: true },
  replies: { 200: replies.webhookListReply },
  handle: ({ caller, room, body }) => caller.webhooks.setLocked({ ...room, ...body }).then(versioned),
});

export const webhookRoutes = [
  ...under("/:roomId/webhooks", routes, withManageToken),
  ...forOwners("/webhooks", routes, { repeats: true }),
  ...forOwners("/webhooks", [lock]),
];
