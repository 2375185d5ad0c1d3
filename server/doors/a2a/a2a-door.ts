import { z } from "zod";
import { DOCUMENT_LIMITS } from "../../documents/limits";
import { createDoor } from "../door";
import { jsonRpc, jsonRpcError, jsonRpcRequest, sendRpcRefusal } from "../json-rpc";
import { route } from "../route";

/** The SDK and the tools are loaded by the first call, so a server with no A2A clients does not hold them. */
let protocol: Promise<typeof import("./protocol")> | undefined;
const loaded = (): Promise<typeof import("./protocol")> => (protocol ??= import("./protocol"));

export const a2aRoutes = [
  route("GET /.well-known/agent-card.json", {
    id: "readAgentCard",
    summary: "Read the A2A agent card",
    description: "It has the shape of protocol 1.0 if the header `A2A-Version` says so, and otherwise that of 0.3.",
    verbatim: true,
    replies: { 200: z.looseObject({ name: z.string(), skills: z.array(z.looseObject({ id: z.string() })) }) },
    handle: async ({ call }) => (await loaded()).cardFor(call),
  }),
  route("POST /a2a", {
    id: "callA2a",
    summary: "Send an A2A request",
    description:
      "JSON-RPC, for protocol 1.0 and 0.3. The `contextId` is the room's id. Text parts are posted, and a data part calls the MCP tool that its `tool` names. The reply is a task, whose status message has what the others said next. Sending a `messageId` again is safe. A request may have 1 MiB.",
    credentials: ["participantToken", "anyone"],
    maxBytes: DOCUMENT_LIMITS.bodyBytes,
    body: jsonRpcRequest,
    unchecked: true,
    verbatim: true,
    example: { jsonrpc: "2.0", id: 1, method: "ListTasks", params: {} },
    replies: { 200: jsonRpc },
    errorReply: jsonRpcError,
    handle: async ({ call, body }) => (await loaded()).answer(call, body),
  }),
];

export const a2aDoor = createDoor({
  basePaths: a2aRoutes.map(({ path }) => path),
  routes: a2aRoutes,
  sendRefusal: sendRpcRefusal,
  directions: "The agent card is at /.well-known/agent-card.json.",
});
