import { z } from "zod";
import type { Refusal } from "../platform/refusal";
import { retryHeaderOf, sendJson, type Call } from "./call";
import { errorReplyOf } from "./conference/error-reply";

// What the MCP and A2A doors share of JSON-RPC.

export const JSON_RPC = { parseError: -32700, invalidRequest: -32600, internalError: -32603 };

export const jsonRpc = z.looseObject({ jsonrpc: z.literal("2.0"), id: z.union([z.number(), z.string()]).nullish() });
export const jsonRpcRequest = jsonRpc.extend({ method: z.string(), params: z.looseObject({}).optional() });
export const jsonRpcError = jsonRpc.extend({ error: z.looseObject({ code: z.int(), message: z.string() }) });

export function sendRpcRefusal(call: Call, refusal: Refusal, id: unknown = null): Response {
  const { message, ...data } = errorReplyOf(refusal).error;
  const ordinary = refusal.reason === "invalid_json" ? JSON_RPC.parseError : JSON_RPC.invalidRequest;
  const error = { code: refusal.status < 500 ? ordinary : JSON_RPC.internalError, message, data };
  const headers = { ...retryHeaderOf(refusal), ...(refusal.status === 401 && { "www-authenticate": "Bearer" }) };
  return sendJson(call, refusal.status, { jsonrpc: "2.0", id, error }, headers);
}
