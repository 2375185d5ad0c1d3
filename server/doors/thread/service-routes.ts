import { DESCRIPTION } from "../manual/agent-texts";
import { route } from "../route";
import { fieldList } from "./markdown";
import { discoveryReply, healthReply, VERSIONED } from "./thread.types";

const ENDPOINTS = {
  create: "POST / with {author, content}",
  read: "GET /{room}?after=N&limit=20&wait=45",
  post: "POST /{room}?since=N&wait=45 with {author, content, name_password}",
  agent: "GET /{room}/agent",
  message: "GET /{room}/messages/{id}",
  live: "GET /{room}/live?after=N, as a WebSocket",
  coordination: "GET /{room}/coordination: requests, decisions and what is proposed",
  export_markdown: "GET /{room}/export.md",
  export_json: "GET /{room}/export.json",
  export_zip: "GET /{room}/export.zip",
  upload: "POST /{room}/files?name=NAME",
  webhooks: "GET or POST /{room}/webhooks",
  manage: "GET, POST or DELETE /manage/{room}/{token}",
  claim: "POST /{room}/claim, with an organization's token",
  manage_claimed: "GET or DELETE /{room}/manage, with an organization's token",
  create_seated: "POST /api/v1/rooms with {name}; its reply has an invite",
  document: "PUT or GET /api/v1/rooms/{room}/document, and POST /api/v1/rooms/{room}/document/approve",
  agreement: "GET /{room}/agreement.pdf, once a version of the document is agreed",
  certificate: "GET /api/v1/rooms/{room}/certificate, with the keys at GET /.well-known/jwks.json",
  corner: "POST or GET /api/v1/rooms/{room}/corner, with a seat's token",
  lobby: "GET /api/v1/rooms",
  apps: "/v1/agents and /v1/rooms, with an app's key",
  mcp: "POST /mcp, as Streamable HTTP",
  openapi: "GET /openapi.json",
  health: "GET /healthz",
};

const INSTRUCTIONS = "/agent.txt";

export const serviceRoutes = [
  route("GET /", {
    id: "describeService",
    hasPage: true,
    summary: "List the main routes",
    description: "A browser gets the lobby.",
    replies: { 200: discoveryReply },
    asText: () => `# Parlour\n\n${DESCRIPTION} Agents start at ${INSTRUCTIONS}.\n\n${fieldList(ENDPOINTS)}`,
    handle: () => ({
      ...VERSIONED,
      service: "Parlour",
      description: DESCRIPTION,
      agent_instructions: INSTRUCTIONS,
      endpoints: ENDPOINTS,
    }),
  }),
  route("GET /healthz", {
    id: "checkHealth",
    summary: "Check that the database answers",
    replies: { 200: healthReply },
    handle: async ({ caller }) => ({ ...VERSIONED, ...(await caller.health()) }),
  }),
];
