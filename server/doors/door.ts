import { Hono } from "hono";
import { Refusal } from "../platform/refusal";
import { toRefusal } from "../platform/to-refusal";
import { send, type Call, type DoorBindings } from "./call";
import type { Route } from "./route";
import { serveRoute } from "./serve-route";

export interface Door extends Hono<{ Bindings: DoorBindings }> {
  /** Calls at or below these paths belong to this door. The thread door names none, and gets all other calls. */
  basePaths: string[];
  declared: Route[];
}

interface DoorOptions {
  basePaths: string[];
  routes: Route[];
  sendRefusal: (call: Call, refusal: Refusal) => Response;
  /** What to tell a caller who asks for a route that the door does not have. */
  directions?: string;
}

const MOST_SUGGESTED = 3;
const PREFLIGHT = {
  "access-control-allow-methods": "GET, POST, PUT, PATCH, DELETE",
  "access-control-allow-headers": "authorization, *",
  "access-control-max-age": "86400",
};

/** Whether a route has the path whose segments are `asked`. */
export function fits({ path }: Route, asked: string[]): boolean {
  const parts = path.split("/");
  return parts.length === asked.length && parts.every((part, at) => part.startsWith(":") || part === asked[at]);
}

function listed(routes: Route[]): string {
  const names = routes.map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, "{$1}")}`);
  return names.slice(0, MOST_SUGGESTED).join(", ");
}

/** Suggests the same path with another method, or else another path with the same last word. */
function suggestionFor(routes: Route[], { req }: Call): string {
  const asked = req.path.split("/");
  const samePath = routes.filter((route) => fits(route, asked));
  if (samePath.length > 0) return `This path has ${listed(samePath)}. `;
  const sameEnd = routes.filter(({ method, path }) => method === req.method && path.split("/").at(-1) === asked.at(-1));
  return sameEnd.length > 0 ? `There is ${listed(sameEnd)}. ` : "";
}

/** The first matching route serves a call. If none matches, the hint lists the closest ones and then `directions`. */
export function createDoor(options: DoorOptions): Door {
  const { basePaths, routes, sendRefusal, directions = "GET / lists the routes." } = options;
  const door: Door = Object.assign(new Hono<{ Bindings: DoorBindings }>(), { basePaths, declared: routes });
  door.options("*", (call) => send(call, 204, null, PREFLIGHT));
  for (const route of routes) door.on(route.method, route.path, serveRoute(route));
  door.notFound((call) => {
    const hint = suggestionFor(routes, call) + directions;
    return sendRefusal(call, new Refusal("route_not_found", `There is no ${call.req.method} at this path.`, {}, hint));
  });
  door.onError((error, call) => sendRefusal(call, toRefusal(error, call.env.services.log, call.env.peer.requestId)));
  return door;
}
