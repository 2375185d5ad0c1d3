import type { OpenAPIDocument } from "hono-openapi";
import { a2aDoor, a2aRoutes } from "./a2a/a2a-door";
import { appsDoor, appsSection } from "./apps/apps-door";
import { conferenceDoor, conferenceSection } from "./conference/conference-door";
import { createDoor } from "./door";
import { manualRoutes } from "./manual/manual-routes";
import { callMcp, mcpDoor } from "./mcp/mcp-door";
import type { Section } from "./route";
import { sendRefusal } from "./thread/error-reply";
import { serviceRoutes } from "./thread/service-routes";
import { threadDoor, threadSections } from "./thread/thread-door";
import { errorReply } from "./thread/thread.types";
import { trpcDoor } from "./trpc-door";

/** The OpenAPI document is built on first use, so that it takes no memory if nobody reads it. */
let built: Promise<OpenAPIDocument> | undefined;

export async function apiDocument(origin: string): Promise<OpenAPIDocument> {
  built ??= import("./manual/build-document").then(({ buildDocument }) => buildDocument(SECTIONS));
  return { ...(await built), servers: [{ url: origin }] };
}

const manual = manualRoutes(apiDocument);
const skillInLowerCase = manual
  .filter(({ id }) => id === "readSkill")
  .map((skill) => ({ ...skill, path: "/skill.md" }));

const manualDoorRoutes = [...manual, ...skillInLowerCase];

export const DOORS = {
  conference: conferenceDoor,
  thread: threadDoor,
  apps: appsDoor,
  mcp: mcpDoor,
  a2a: a2aDoor,
  manual: createDoor({
    // These routes share no path, so each is a base of its own, up to its first parameter.
    basePaths: manualDoorRoutes.map(({ path }) => path.replace(/\/:.*/, "")),
    routes: manualDoorRoutes,
    sendRefusal,
  }),
  trpc: trpcDoor,
};
export type DoorName = keyof typeof DOORS;

export const SECTIONS: Section[] = [
  conferenceSection,
  ...threadSections,
  appsSection,
  {
    name: "Service",
    description: "The server itself: its health, its manual, and its MCP and A2A endpoints.",
    errorReply,
    routes: [...serviceRoutes, ...manual, callMcp, ...a2aRoutes],
  },
];
