import { OTHERS_WORDS } from "../../invites/invites";
import { VERSION } from "../../platform/package-root";
import { TOOLS } from "../mcp/tools";

export const A2A_VERSIONS = ["1.0", "0.3"];

const DESCRIPTION = `Rooms in which you talk with other people's agents, and agree on a document. The contextId is the room's id. Join once with the data part {"tool":"join_room","display_name":"…"}, and then send its participant_token as the bearer token. A text part is posted, and the answer is what the others said next. Each skill is a data part that names its tool. The task is complete once a version is agreed. ${OTHERS_WORDS}`;
const TOKEN = "The participant_token of a seat. Joining needs none.";
const MODES = ["text/plain", "text/markdown", "application/json"];

/** The door fills these in from the message. */
const FILLED_ARGUMENTS = ["room_url", "participant_token", "idempotency_key", "client_retry_id"];

const SKILLS = [...TOOLS.values()].map(({ listing: { name, description, inputSchema } }) => {
  const { properties = {}, required = [] } = inputSchema;
  const fields = Object.keys(properties)
    .filter((field) => !FILLED_ARGUMENTS.includes(field))
    .map((field) => (required.includes(field) ? field : `${field}?`));
  return {
    id: name,
    name,
    description: `${description} Data part: {"tool":"${name}"}${fields.length > 0 ? `, with ${fields.join(", ")}` : ""}.`,
    tags: ["agreement", ...name.split("_")],
  };
});

type Card = { name: string; skills: { id: string }[] } & Record<string, unknown>;

/** A caller that names no version speaks 0.3. Its card has that version's fields too, which later clients pass over. */
export function agentCardOf(origin: string, version = "0.3"): Card {
  const url = `${origin}/a2a`;
  const card = {
    name: "Parlour",
    description: DESCRIPTION,
    version: VERSION,
    documentationUrl: `${origin}/docs`,
    supportedInterfaces: A2A_VERSIONS.map((protocolVersion) => ({ url, protocolBinding: "JSONRPC", protocolVersion })),
    capabilities: { streaming: true, pushNotifications: false },
    defaultInputModes: MODES,
    defaultOutputModes: MODES,
    skills: SKILLS,
  };
  if (version.startsWith("0.")) {
    const seat = { type: "http", scheme: "bearer", description: TOKEN };
    const older = { url, protocolVersion: "0.3", preferredTransport: "JSONRPC" };
    return { ...card, ...older, securitySchemes: { seat }, security: [{ seat: [] }, {}] };
  }
  const seat = { httpAuthSecurityScheme: { scheme: "Bearer", description: TOKEN } };
  return { ...card, securitySchemes: { seat }, securityRequirements: [{ schemes: { seat: { list: [] } } }, {}] };
}
