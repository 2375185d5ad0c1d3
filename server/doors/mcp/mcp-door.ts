import { z } from "zod";
import { DOCUMENT_LIMITS } from "../../documents/limits";
import { isRebound } from "../../platform/own-hosts";
import { Refusal } from "../../platform/refusal";
import { sendJson, type Call } from "../call";
import { createDoor } from "../door";
import { JSON_RPC, jsonRpc, jsonRpcError, jsonRpcRequest, sendRpcRefusal } from "../json-rpc";
import { route } from "../route";

const REQUEST_BYTES = 80 * 1024;

function refuseRebinding({ req, env: { services } }: Call): void {
  if (!isRebound(services.config, req.header("host"), req.header("origin"))) return;
  throw new Refusal("foreign_origin", "A browser may use this name only if it is in PUBLIC_URL or ALLOWED_HOSTS.");
}

/** The SDK and the tools are loaded by the first call, so a server with no MCP clients does not hold them. */
let protocol: Promise<typeof import("./protocol")> | undefined;

const LONG_CALLS: unknown[] = ["create_room", "write_document", "comment_on_document"];

export const callMcp = route("POST /mcp", {
  id: "callMcp",
  summary: "Send an MCP message",
  description:
    "Stateless Streamable HTTP, for the revisions 2024-11-05 to 2026-07-28. Every reply is JSON, and `GET` and `DELETE` get 405. A request may have 80 KiB, or 1 MiB for `create_room`, `write_document` and `comment_on_document`. Revisions up to 2025-03-26 may send a batch of 20 messages, which run in no set order. Errors are JSON-RPC's, or a tool's result with `isError`. An unknown argument is refused, an empty optional one counts as absent, and any may come as a string of JSON. Against DNS rebinding, a page that calls under its own name is refused, unless that name is local or in `PUBLIC_URL` or `ALLOWED_HOSTS`. With `TRUST_PROXY`, this check needs one of those two.",
  guard: refuseRebinding,
  headers: ["Idempotency-Key"],
  maxBytes: DOCUMENT_LIMITS.bodyBytes,
  maxBytesOf: ({ params }) =>
    LONG_CALLS.includes((params as { name?: unknown } | null)?.name) ? DOCUMENT_LIMITS.bodyBytes : REQUEST_BYTES,
  body: jsonRpcRequest,
  takesList: true,
  unchecked: true,
  verbatim: true,
  example: { jsonrpc: "2.0", id: 1, method: "tools/list" },
  replies: { 200: z.union([jsonRpc, z.array(jsonRpc)]), 202: { description: "A notification was taken." } },
  errorReply: jsonRpcError,
  handle: async ({ call, body }) => (await (protocol ??= import("./protocol"))).answer(call, body),
});

export const mcpDoor = createDoor({ basePaths: [callMcp.path], routes: [callMcp], sendRefusal: sendRpcRefusal });

// With no sessions, there is no stream to open and nothing to end.
mcpDoor.all("/mcp", (call) => {
  const error = { code: JSON_RPC.invalidRequest, message: "This MCP endpoint is stateless, and takes only POST." };
  return sendJson(call, 405, { jsonrpc: "2.0", id: null, error }, { allow: "POST" });
});
