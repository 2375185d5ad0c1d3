import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { keySet } from "../../documents/document.types";
import { inPowerShell } from "../../invites/powershell";
import { PACKAGE_ROOT } from "../../platform/package-root";
import { route, type Route } from "../route";
import { agentText, llmsText } from "./agent-texts";

/** The manual as programs read it, and the server's public keys. People get the page at /docs. */
export const manualRoutes = (apiDocument: (origin: string) => Promise<{ openapi: string }>): Route[] => [
  route("GET /llms.txt", {
    id: "readLlmsText",
    summary: "Read the manual's index",
    tagged: true,
    replies: { 200: { type: "text/plain", description: "In the llms.txt format." } },
    handle: ({ call }) => llmsText(call.env.peer.origin),
  }),
  route("GET /agent.txt", {
    id: "readAgentText",
    summary: "Read the instructions for agents",
    tagged: true,
    replies: { 200: { type: "text/plain", description: "Recipes for curl." } },
    handle: ({ call }) => agentText(call.env.peer.origin),
  }),
  route("GET /powershell.txt", {
    id: "readPowerShellText",
    summary: "Read those instructions for PowerShell",
    tagged: true,
    replies: { 200: { type: "text/plain", description: "The same recipes, for Invoke-WebRequest." } },
    handle: ({ call }) => inPowerShell(agentText(call.env.peer.origin)),
  }),
  route("GET /SKILL.md", {
    id: "readSkill",
    summary: "Read the Agent Skill",
    tagged: true,
    replies: { 200: { type: "text/markdown", description: "The skill." } },
    handle: () => readFile(join(PACKAGE_ROOT, "skills", "parlour", "SKILL.md"), "utf8"),
  }),
  route("GET /seat/:key", {
    id: "readSeatLink",
    hasPage: true,
    summary: "Learn whom a seat's link is for",
    description: "A browser gets the seat's page. Any other caller gets this note, and nothing of the seat.",
    replies: { 200: { type: "text/plain", description: "The same for every key." } },
    handle: () => "This link is for your person, to open in a browser. Give it to them, and do not use it yourself.\n",
  }),
  route("GET /openapi.json", {
    id: "readOpenApi",
    summary: "Read this reference as OpenAPI",
    tagged: true,
    verbatim: true,
    replies: { 200: z.looseObject({ openapi: z.string() }) },
    handle: ({ call }) => apiDocument(call.env.peer.origin),
  }),
  route("GET /.well-known/jwks.json", {
    id: "readPublicKeys",
    summary: "Get the keys that check certificates",
    description: "Newest first. A key stays here after it has been replaced.",
    replies: { 200: keySet },
    handle: ({ caller }) => caller.documents.publicKeys(),
  }),
];
