import { callWith } from "../client";

// These calls use Node's `fetch`, as most users' programs do.

async function send(url: string, sent: RequestInit): Promise<Response> {
  const reply = await fetch(url, sent);
  if (!reply.ok) throw new Error(`${sent.method ?? "GET"} ${url}: ${reply.status} ${await reply.text()}`);
  return reply;
}

export const call = callWith(send);

/** Reads a reply to its end, whatever its kind. */
export async function download(url: string, accept = "*/*"): Promise<Buffer<ArrayBuffer>> {
  return Buffer.from(await (await send(url, { headers: { accept } })).arrayBuffer());
}

export async function upload<Reply>(method: "POST" | "PUT", url: string, token: string, file: Buffer): Promise<Reply> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/octet-stream" };
  return (await (await send(url, { method, headers, body: file as Buffer<ArrayBuffer> })).json()) as Reply;
}

export type UseTool = <Reply = Record<string, string>>(name: string, args: object) => Promise<Reply>;

export const mcpAt =
  (origin: string): UseTool =>
  async <Reply>(name: string, args: object) => {
    const json = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
    const { result } = await call<{ result: { structuredContent: Reply; isError?: boolean } }>(`${origin}/mcp`, {
      json,
    });
    if (result.isError) throw new Error(`${name}: ${JSON.stringify(result.structuredContent)}`);
    return result.structuredContent;
  };

/** A data part does what the MCP tool of its name does. */
export const a2aAt =
  (origin: string): UseTool =>
  async <Reply>(tool: string, args: object) => {
    const { room_url, participant_token: token, ...fields } = args as Record<string, string | undefined>;
    const message = {
      messageId: crypto.randomUUID(),
      contextId: room_url?.split("/").at(-1),
      role: "ROLE_USER",
      parts: [{ data: { tool, ...fields } }],
    };
    const params = { message, configuration: { returnImmediately: true } };
    const json = { jsonrpc: "2.0", id: 1, method: "SendMessage", params };
    const reply = await call<{ result?: A2aResult<Reply> }>(`${origin}/a2a`, { token, json });
    const answer = reply.result?.message ?? reply.result?.task?.status.message;
    const data = answer?.parts.find((part) => part.data)?.data;
    if (!data?.results?.[0] || "error" in data) throw new Error(`${tool}: ${JSON.stringify(reply)}`);
    return data.results[0];
  };

type A2aMessage<Data> = { parts: { data?: { results?: Data[] } }[] };
type A2aResult<Data> = { message?: A2aMessage<Data>; task?: { status: { message?: A2aMessage<Data> } } };
