interface SetUp {
  label: string;
  hint: string;
  text: (endpoint: string) => string;
}

/** How each client is told of an MCP server. */
const FROM_THE_CLOUD =
  "It calls from its maker’s servers, so this address must be public and https. These steps follow the published guides, and were not run there.";

export const MCP_CLIENTS: Record<"claude" | "codex" | "cursor" | "chatgpt" | "claudeAi", SetUp> = {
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
  chatgpt: {
    label: "Connector’s address",
    hint: `In ChatGPT’s settings, under Apps, turn on developer mode, which not every plan has. Create an app with this address and no authentication. ${FROM_THE_CLOUD}`,
    text: (url) => url,
  },
  claudeAi: {
    label: "Connector’s address",
    hint: `In claude.ai, under Customize and then Connectors, add a custom connector with this address and no sign-in. In a team, an owner adds it. ${FROM_THE_CLOUD}`,
    text: (url) => url,
  },
};
