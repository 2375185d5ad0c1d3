import { A2A_VERSION_HEADER, formatSSEErrorEvent, formatSSEEvent } from "@a2a-js/sdk";
import { isLegacyJsonRpcMethod } from "@a2a-js/sdk/compat/v0_3";
import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import { A2AError, toJsonRpcError, VersionNotSupportedError } from "@a2a-js/sdk/errors";
import { JsonRpcTransportHandler, ServerCallContext } from "@a2a-js/sdk/server";
import { sendJson, type Call } from "../call";
import { jsonRpc, sendRpcRefusal } from "../json-rpc";
import type { Body } from "../read-body";
import { streamed } from "../write-stream";
import { A2A_VERSIONS, agentCardOf } from "./agent-card";
import { RoomsAsAgent } from "./rooms-as-agent";

export function cardFor({ env, req }: Call): ReturnType<typeof agentCardOf> {
  return agentCardOf(env.peer.origin, req.header(A2A_VERSION_HEADER));
}

interface Event {
  result?: { kind?: string; final?: boolean; status?: { state?: string } };
}

/** A client of 0.3 reads until an event is `final`, and the SDK does not mark a task that waits for input as such. */
function frameOf(event: Event): string {
  const { result } = event;
  if (result?.kind === "status-update" && result.status?.state === "input-required") result.final = true;
  return formatSSEEvent(event);
}

/** Answers one JSON-RPC request. The SDK reads and writes both versions of the protocol. */
export async function answer(call: Call, request: Body): Promise<Response> {
  const { id = null } = jsonRpc.pick({ id: true }).parse(request);
  const errorOf = (error: unknown): object => ({ jsonrpc: "2.0", id, error: toJsonRpcError(error) });
  // A patch number is no part of the protocol's version.
  const version = call.req.header(A2A_VERSION_HEADER)?.split(".", 2).join(".");
  if (version && !A2A_VERSIONS.includes(version))
    return sendJson(call, 200, errorOf(new VersionNotSupportedError(`Use A2A ${A2A_VERSIONS.join(" or ")}.`)));

  const agent = new RoomsAsAgent(call);
  const Transport = isLegacyJsonRpcMethod(request.method) ? LegacyJsonRpcTransportHandler : JsonRpcTransportHandler;
  const reply = await new Transport(agent).handle(request, new ServerCallContext({ requestedVersion: version }));
  // The specification wants a missing token or a rate limit to show in the HTTP status.
  const send = (body: object): Response =>
    agent.refusal ? sendRpcRefusal(call, agent.refusal, id) : sendJson(call, 200, body);
  if (!(Symbol.asyncIterator in reply)) return send(reply);

  const events = reply as AsyncGenerator<Event, void>;
  const first = await events.next().catch((error: unknown) => ({ error }));
  if ("error" in first) {
    if (first.error instanceof A2AError) return send(errorOf(first.error));
    throw first.error;
  }
  async function* frames(opening: Event): AsyncGenerator<string> {
    yield frameOf(opening);
    try {
      for await (const event of events) yield frameOf(event);
    } catch (error) {
      yield formatSSEErrorEvent(errorOf(error));
    }
  }
  return streamed(call, frames(first.value ?? {}), { "content-type": "text/event-stream" });
}
