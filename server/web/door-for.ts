import type { IncomingHttpHeaders } from "node:http";
import Negotiator from "negotiator";
import { fits } from "../doors/door";
import { DOORS, type DoorName } from "../doors/doors";
import type { Route } from "../doors/route";
import { isUuid } from "../platform/validation";

/** As much of a request as decides where it goes. */
export interface RequestHead {
  method?: string;
  url?: string;
  headers: IncomingHttpHeaders;
}

const DOOR_NAMES = Object.keys(DOORS) as DoorName[];
/** Next serves these folders to any caller. Without this list, the thread door would take their names for rooms. */
const NEXTS_FOLDERS = ["_next", "api", "docs", "verify"];

export function pathOf(url = "/"): string {
  const end = url.indexOf("?");
  return end === -1 ? url : url.slice(0, end);
}

export function withoutTrailingSlash(url = "/"): string {
  return pathOf(url).endsWith("/") ? url.replace(/^(\/[^?]*[^?/])\/+(?=\?|$)/, "$1") : url;
}

function wantsPage({ method, headers }: RequestHead): boolean {
  if (method !== "GET" && method !== "HEAD") return false;
  // Next's own navigation accepts anything, and is known by this header.
  if (headers.rsc) return true;
  if (!headers.accept?.toLowerCase().includes("text/html")) return false;
  return new Negotiator({ headers }).mediaType(["text/html", "application/json", "text/markdown"]) === "text/html";
}

/** Besides its folders, Next has files such as /icon.svg, and the tools of its development server. */
function belongsToNext(path: string): boolean {
  const [, first = "", second] = path.split("/", 3);
  return NEXTS_FOLDERS.includes(first) || (first.includes(".") && second === undefined) || first.startsWith("__next");
}

function doorAt(path: string): DoorName {
  const isBase = (base: string): boolean => path.startsWith(base) && (path[base.length] ?? "/") === "/";
  return DOOR_NAMES.find((name) => DOORS[name].basePaths.some(isBase)) ?? "thread";
}

/** The declared route at a path. Only a UUID counts as a room's id here, so that /sign-in is not taken for a room. */
export function routeAt(method: string | undefined, path: string): Route | undefined {
  const asked = path.split("/");
  return DOORS[doorAt(path)].declared.find((route) => {
    const roomId = asked[route.path.split("/").indexOf(":roomId")];
    return route.method === method && fits(route, asked) && (roomId === undefined || isUuid(roomId));
  });
}

/**
 * The door that serves a request, or undefined if Next does. Pages share the thread door's paths: a browser gets a page
 * where that door has no route, and wherever a route declares `hasPage`.
 */
export function doorFor(request: RequestHead): DoorName | undefined {
  const path = pathOf(withoutTrailingSlash(request.url));
  const door = doorAt(path);
  if (door === "thread" && belongsToNext(path)) return undefined;
  if (!wantsPage(request)) return door;
  const route = routeAt("GET", path);
  return (route ? route.hasPage : door === "thread") ? undefined : door;
}
