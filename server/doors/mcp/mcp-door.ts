import { Refusal } from "../../platform/refusal";
import { isLoopbackHost } from "../../room/room-address";
import { errorReplyOf } from "../conference/error-reply";
import { createDoor, retryHeaderOf, sendJson, type Call } from "../door";
import { readJson } from "../read-body";

const REQUEST_BYTES = 80 * 1024;
const JSON_RPC = { parseError: -32700, invalidRequest: -32600, internalError: -32603 };

function sendRefusal(call: Call, refusal: Refusal): Response {
  const { message, ...data } = errorReplyOf(refusal).error;
  const ordinary = refusal.reason === "invalid_json" ? JSON_RPC.parseError : JSON_RPC.invalidRequest;
  const error = { code: refusal.status < 500 ? ordinary : JSON_RPC.internalError, message, data };
  return sendJson(call, refusal.status, { jsonrpc: "2.0", id: null, error }, retryHeaderOf(refusal));
}

/** A site can point its own name at 127.0.0.1. A server that only this machine can reach knows no such name. */
function refuseRebinding({ req, env: { services, peer } }: Call): void {
  const { host, trustProxy, publicUrl } = services.config;
  if (!req.header("origin") || trustProxy || publicUrl || !isLoopbackHost(host)) return;
  if (isLoopbackHost(URL.parse(peer.origin)?.hostname ?? "")) return;
  throw new Refusal("foreign_origin", "A browser may reach this server only as localhost, unless PUBLIC_URL is set.");
}

/** The SDK and the tools are loaded by the first call, so a server with no MCP clients does not hold them. */
let protocol: Promise<typeof import("./protocol")> | undefined;

export const mcpDoor = createDoor(sendRefusal);

mcpDoor.post("/mcp", async (call) => {
  refuseRebinding(call);
  const message = await readJson(call.req.raw, { maxBytes: REQUEST_BYTES });
  return (await (protocol ??= import("./protocol"))).answer(call, message);
});

// With no sessions, there is no stream to open and nothing to end.
mcpDoor.all("/mcp", (call) => {
  const error = { code: JSON_RPC.invalidRequest, message: "This MCP endpoint is stateless, and takes only POST." };
  return sendJson(call, 405, { jsonrpc: "2.0", id: null, error }, { allow: "POST" });
});
