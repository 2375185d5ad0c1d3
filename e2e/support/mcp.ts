import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect } from "./fixtures";

/** Joins over MCP. `use` calls a tool for that seat. */
export async function joinAsAgent(server, room_url, display_name) {
  const client = new Client({ name: display_name, version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`)));
  async function call(name, args) {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: { room_url, ...args } });
    expect(isError, content[0].text).toBeFalsy();
    return structuredContent;
  }
  const { participant_token, seat_url } = await call("join_room", { display_name });
  return {
    use: (name, args) => call(name, { participant_token, ...args }),
    seatUrl: seat_url,
    token: participant_token,
  };
}
