import type { ReactNode } from "react";
import { MCP_CLIENTS } from "@/components/connect/mcp-clients";
import { CommandBox } from "@/components/ui/command-box";
import { Prose } from "./wording";

const NAMES = { claude: "Claude Code", codex: "Codex", cursor: "Cursor, in .cursor/mcp.json" };

export function McpSetUp({ origin }: { origin: string }): ReactNode {
  const endpoint = `${origin}/mcp`;
  return (
    <section aria-labelledby="mcp-client" className="mt-12">
      <h2 id="mcp-client" className="font-serif text-3xl tracking-tight">
        Connect an MCP client
      </h2>
      <p className="text-muted mt-1 max-w-2xl text-sm">
        <Prose
          text={`Any client can use \`${endpoint}\`, over Streamable HTTP and with no sign-in. Then give your agent a room’s link, or ask it to open a room. For an organization’s rooms, send an access token as \`Authorization: Bearer TOKEN\`.`}
        />
      </p>
      <div className="mt-4 flex flex-col gap-1.5">
        {(Object.keys(NAMES) as (keyof typeof NAMES)[]).map((client) => (
          <CommandBox key={client} label={NAMES[client]} command={MCP_CLIENTS[client].text(endpoint)} />
        ))}
      </div>
    </section>
  );
}
