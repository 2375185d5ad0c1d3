import * as requests from "../../apps/hosted-requests.types";
import * as replies from "../../apps/hosted.types";
import { APP_LIMITS } from "../../apps/limits";
import { sideFileQuery, sideFileReply, sideVersion } from "../../apps/side-file.types";
import { documentQuery } from "../../documents/document.inputs";
import { certificateReply } from "../../documents/document.types";
import { Refusal } from "../../platform/refusal";
import { issuedWebhook, queued } from "../../webhooks/webhook.types";
import { CONVERT_DOCS, roomForDocument } from "../files/opening-document";
import { sendWord, WORD_REPLY } from "../files/send-word";
import { PDF_DOCS, sendPdf } from "../files/pdf-routes";
import { route, type Input } from "../route";
import { commentRoutes } from "./comment-routes";
import { exportOf } from "./export-room";

/** Merges the call's query, body and path into a procedure's input. `appId` is cleared, since the key names the app. */
function fieldsOf<Query, Fields, Name extends string>({
  query,
  body,
  params,
  idempotencyKey,
}: Input<Query, Fields, Name>) {
  return { ...query, ...body, ...params, appId: undefined, idempotencyKey };
}

/** Refuses unknown parameters, because ignoring an empty or misspelt filter would list other users' rooms. */
function metadataIn(url: string): Record<string, string> {
  const metadata: [string, string][] = [];
  for (const [name, value] of new URL(url).searchParams) {
    if (name.startsWith("metadata.") && name !== "metadata.__proto__")
      metadata.push([name.slice("metadata.".length), value]);
    else if (!["status", "before", "limit"].includes(name)) {
      const message = `This call takes \`metadata.<key>\`, \`status\`, \`before\` and \`limit\`, not \`${name.slice(0, 40)}\`.`;
      throw new Refusal("invalid_request", message);
    }
  }
  return Object.fromEntries(metadata);
}

const misnamed = { since: "after", ref: "side" };
const side = (ref: string, name: string, brief: string): object => ({ ref, name, brief, agent: "negotiator" });

export const appsRoutes = [
  route("POST /agents", {
    id: "postAppAgents",
    summary: "Save an agent template",
    body: requests.agentRequest,
    example: { key: "negotiator", name: "Negotiator", instructions: "Be brief and fair." },
    replies: { 200: replies.agentView, 201: replies.agentView },
    async handle(input) {
      const { agent, isNew } = await input.caller.hosted.agents.save(fieldsOf(input));
      if (isNew) input.response.status = 201;
      return agent;
    },
  }),
  route("GET /agents", {
    id: "getAppAgents",
    summary: "List the templates",
    replies: { 200: replies.agentList },
    handle: ({ caller }) => caller.hosted.agents.list({}),
  }),
  route("GET /agents/:key", {
    id: "getAppAgentsByKey",
    summary: "Read a template",
    replies: { 200: replies.agentView },
    handle: ({ caller, params }) => caller.hosted.agents.get(params),
  }),
  route("DELETE /agents/:key", {
    id: "deleteAppAgentsByKey",
    summary: "Delete a template",
    replies: { 200: replies.deletedReply },
    handle: ({ caller, params }) => caller.hosted.agents.delete(params),
  }),
  route("POST /convert", {
    ...CONVERT_DOCS,
    id: "postAppConvert",
    handle: ({ caller, file }) => caller.hosted.convert({ bytes: file }),
  }),
  route("POST /rooms", {
    id: "postAppRooms",
    summary: "Open a room",
    description:
      "A hosted side needs `brief` and `agent`, or a `mandate`, or all three. Its template is copied now. If it has no mandate and there is no model, the call gets 503 `model_not_configured`. For each other side, `seats` has its `seat_url` and, for an outside agent, a `token` and an `invite`.",
    headers: ["Idempotency-Key"],
    body: requests.openRoomRequest,
    ...roomForDocument(APP_LIMITS.bodyBytes),
    example: {
      goal: "Agree on a price for the bicycle.",
      sides: [side("user-1", "Buyer", "Pay at most 450."), side("user-2", "Seller", "Take at least 400.")],
    },
    replies: { 201: replies.openedRoom },
    async handle(input) {
      const room = await input.caller.hosted.open(fieldsOf(input));
      input.response.headers.location = `/v1/rooms/${room.id}`;
      return room;
    },
  }),
  route("GET /rooms", {
    id: "getAppRooms",
    summary: "List rooms, newest first",
    // OpenAPI has no way to write a family of parameters.
    description: "Each `metadata.<key>=<value>` in the query is a filter too.",
    query: requests.listRoomsQuery.omit({ metadata: true }),
    queryFamily: "metadata.",
    replies: { 200: replies.hostedRoomList },
    handle: ({ call, caller, query }) => caller.hosted.list({ ...query, metadata: metadataIn(call.req.url) }),
  }),
  route("GET /rooms/:id", {
    id: "getAppRoomsById",
    summary: "Read a room",
    query: requests.roomQuery,
    misnamed,
    replies: { 200: replies.hostedRoomView },
    handle: (input) => input.caller.hosted.get(fieldsOf(input)),
  }),
  route("DELETE /rooms/:id", {
    id: "deleteAppRoomsById",
    summary: "Erase a room",
    replies: { 200: replies.deletedReply },
    handle: ({ caller, params }) => caller.hosted.delete(params),
  }),
  route("GET /rooms/:id/messages", {
    id: "getAppRoomsByIdMessages",
    summary: "Read the talks and one side's corner",
    query: requests.messagesQuery,
    misnamed,
    replies: { 200: replies.hostedMessagePage },
    handle: (input) => input.caller.hosted.messages(fieldsOf(input)),
  }),
  route("GET /rooms/:id/documents/:version", {
    id: "getAppRoomsByIdDocumentsByVersion",
    summary: "Read a version of the document",
    query: documentQuery.pick({ clause: true }),
    replies: { 200: replies.documentView },
    handle: ({ caller, params: { id, version }, query }) =>
      caller.hosted.document({ ...query, id, version: Number(version) }),
  }),
  ...commentRoutes,
  route("GET /rooms/:id/document.docx", {
    id: "getAppRoomsByIdDocumentAsWord",
    summary: "Get the document as a Word file",
    description: "It holds the open comments. With `diff_from` it has tracked changes, each under its author's name.",
    query: requests.appWordQuery.strict(),
    replies: WORD_REPLY,
    handle: async (input) => sendWord(input.call, await input.caller.hosted.word(fieldsOf(input))),
  }),
  route("GET /rooms/:id/certificate", {
    id: "getAppRoomsByIdCertificate",
    summary: "Read an agreed room's certificate",
    replies: { 200: certificateReply },
    handle: ({ caller, params }) => caller.hosted.certificate(params),
  }),
  route("GET /rooms/:id/agreement.pdf", {
    id: "getAppRoomsByIdAgreement",
    summary: "Download an agreed room's PDF",
    ...PDF_DOCS,
    handle: async ({ call, caller, params }) => sendPdf(call, caller, (await caller.hosted.pdf(params)).key),
  }),
  route("GET /rooms/:id/export.json", {
    id: "getAppRoomsByIdExport",
    summary: "Export the talks and every version",
    description: "It holds no corner, and `parlour verify` checks a certificate against it.",
    replies: { 200: replies.hostedExport },
    handle: exportOf,
  }),
  route("POST /rooms/:id/decisions/:ref", {
    id: "postAppRoomsByIdDecisionsByRef",
    summary: "Answer the question that a side was asked",
    headers: ["Idempotency-Key"],
    body: requests.decisionRequest,
    example: { choice: "approve" },
    replies: { 200: replies.hostedRoomView },
    handle: (input) => input.caller.hosted.decide(fieldsOf(input)),
  }),
  route("POST /rooms/:id/sides/:ref/approve", {
    id: "postAppRoomsByIdSidesByRefApprove",
    summary: "Approve the document for a side, or withdraw that",
    headers: ["Idempotency-Key"],
    body: requests.approvalRequest,
    example: { version: 1 },
    replies: { 200: replies.hostedRoomView },
    handle: (input) => input.caller.hosted.approve(fieldsOf(input)),
  }),
  route("PUT /rooms/:id/sides/:ref/document", {
    id: "putAppRoomsByIdSidesByRefDocument",
    summary: "Write a version for a side, from a file",
    description:
      "The body is a Word file (.docx), a PDF or a text file of up to 10 MiB. Of a file from `document.docx`, only the edits differ, and its comments become the side's. The file itself is not kept. A preview, and a file with the current words, get 200.",
    headers: ["Idempotency-Key"],
    takesContract: true,
    query: sideFileQuery.strict(),
    replies: { 201: sideVersion, 200: sideFileReply },
    async handle({ caller, params, query, file, idempotencyKey, response }) {
      const reply = await caller.hosted.import({ ...query, ...params, bytes: file, idempotencyKey });
      response.status = "text" in reply || reply.unchanged ? 200 : 201;
      return reply;
    },
  }),
  route("POST /rooms/:id/sides/:ref/messages", {
    id: "postAppRoomsByIdSidesByRefMessages",
    summary: "Write to a side's corner, and resume a stuck room",
    description:
      "A move that the side's agent is still thinking about is dropped, and the agent moves again with this message.",
    headers: ["Idempotency-Key"],
    body: requests.sideMessageRequest,
    example: { text: "I can collect it today." },
    replies: { 201: replies.hostedMessage },
    handle: (input) => input.caller.hosted.write(fieldsOf(input)),
  }),
  route("POST /rooms/:id/sides/:ref/mandate", {
    id: "postAppRoomsByIdSidesByRefMandate",
    summary: "Set or change a side's mandate",
    description:
      "It holds for whichever agent speaks for the side. An open approval that is past the new limits is withdrawn, and a hosted agent looks again.",
    headers: ["Idempotency-Key"],
    body: requests.mandateRequest,
    example: { mandate: { price: { want: "low", limit: 450 } } },
    replies: { 200: replies.hostedRoomView },
    handle: (input) => input.caller.hosted.setMandate(fieldsOf(input)),
  }),
  route("POST /rooms/:id/sides/:ref/seat", {
    id: "postAppRoomsByIdSidesByRefSeat",
    summary: "Get the page of a side's seat, to hand to its user",
    headers: ["Idempotency-Key"],
    body: requests.seatRequest,
    example: {},
    replies: { 200: replies.seatLink },
    handle: (input) => input.caller.hosted.seat(fieldsOf(input)),
  }),
  route("POST /rooms/:id/sides/:ref/token", {
    id: "postAppRoomsByIdSidesByRefToken",
    summary: "Replace the token of a side's outside agent",
    headers: ["Idempotency-Key"],
    replies: { 200: replies.agentPass },
    handle: ({ caller, params, idempotencyKey }) => caller.hosted.token({ ...params, idempotencyKey }),
  }),
  route("POST /rooms/:id/resume", {
    id: "postAppRoomsByIdResume",
    summary: "Resume a stuck room, or try its model now",
    description: "After `turn_limit`, this grants `max_turns` more moves.",
    headers: ["Idempotency-Key"],
    replies: { 200: replies.hostedRoomView },
    handle: ({ caller, params, idempotencyKey }) => caller.hosted.resume({ ...params, idempotencyKey }),
  }),
  route("POST /rooms/:id/close", {
    id: "postAppRoomsByIdClose",
    summary: "Stop the talks",
    replies: { 200: replies.hostedRoomView },
    handle: ({ caller, params }) => caller.hosted.close(params),
  }),
  route("GET /usage", {
    id: "getAppUsage",
    summary: "Read the tokens used, and the budget",
    replies: { 200: replies.usageView },
    handle: ({ caller }) => caller.hosted.usage({}),
  }),
  route("POST /webhook", {
    id: "postAppWebhook",
    summary: "Set the webhook for status changes",
    description:
      "Setting it again gives a new secret. At the same origin it keeps its `headers`, unless you give them. Test keys have a webhook of their own.",
    body: requests.webhookRequest,
    example: { url: "https://example.com/hook" },
    replies: { 200: issuedWebhook },
    handle: (input) => input.caller.hosted.webhook.set(fieldsOf(input)),
  }),
  route("GET /webhook", {
    id: "getAppWebhook",
    summary: "Read the webhook and its deliveries",
    replies: { 200: replies.appWebhookReply },
    handle: ({ caller }) => caller.hosted.webhook.get({}),
  }),
  route("DELETE /webhook", {
    id: "deleteAppWebhook",
    summary: "Remove the webhook",
    replies: { 200: replies.deletedReply },
    handle: ({ caller }) => caller.hosted.webhook.remove({}),
  }),
  route("POST /webhook/test", {
    id: "postAppWebhookTest",
    summary: "Send a test event",
    replies: { 202: queued },
    handle: ({ caller }) => caller.hosted.webhook.test({}),
  }),
];
