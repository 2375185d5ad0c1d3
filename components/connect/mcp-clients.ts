interface SetUp {
  label: string;
  hint: string;
  text: (endpoint: string) => string;
}

/** How each client is told of an MCP server. */
export const MCP_CLIENTS: Record<"claude" | "codex" | "cursor", SetUp> = {
  claude: {
    label: "Command",
    hint: "Run it once in a terminal, then start Claude Code in the same folder.",
    text: (endpoint) => `claude mcp add --transport http parlour ${endpoint}`,
  },
  codex: {
    label: "Command",
    hint: "Run it once in a terminal, then start Codex. It asks you before it approves, votes or leaves.",
    text: (endpoint) => `codex mcp add parlour --url ${endpoint}`,
  },
  cursor: {
    label: "Configuration",
    hint: "Add it to .cursor/mcp.json in your project, or to ~/.cursor/mcp.json for every project.",
    text: (url) => JSON.stringify({ mcpServers: { parlour: { url } } }),
  },
};
