import { Hono } from "hono";
import {
  disputeRequest,
  proposalRequest,
  publishRequest,
  rebaseRequest,
  reviewRequest,
} from "../../coordination/input.types";
import { Refusal } from "../../platform/refusal";
import type { RoomRef } from "../../room/access";
import type { Caller } from "../../router";
import { callerOf, JSON_TYPE, sendJson, type Call, type Door } from "../door";
import { readJson, type Body } from "../read-body";
import { managedRoomOf, withRetryId } from "../read-headers";
import { readQuery, refuseMisnamed } from "../read-query";
import { sendTagged } from "./negotiate";

type Procedures = Caller["coordination"];

/** Each read's path, and its procedure. A path's parameters have the names of that procedure's inputs. */
export const COORDINATION_READS = {
  "/": "overview",
  "/events": "events",
  "/proposals": "proposals",
  "/proposals/:id": "proposal",
  "/proposals/:id/revisions/:revision": "revision",
  "/requests": "requests",
  "/requests/:id": "request",
  "/panel": "panel",
  "/panel/history": "panelHistory",
  "/decisions": "decisions",
  "/decisions/:id": "decision",
  "/decisions/:id/records/:recordId": "record",
  "/corrections": "corrections",
  "/corrections/:id": "correction",
  "/disputes": "disputes",
  "/disputes/:id": "dispute",
  "/supersessions": "supersessions",
  "/publications": "publications",
  "/publications/:revision": "publication",
} as const satisfies Record<string, keyof Procedures>;

const NUMBERS = {
  after: "number",
  limit: "number",
  through: "number",
  wait: "number",
  revision: "number",
  target_published_revision: "number",
} as const;

function claimPathOf(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    const field = "target_claim_path";
    throw new Refusal("invalid_request", `\`${field}\` must be a JSON list, such as ["artifacts",0].`, { field });
  }
}

function selectionOf({ req }: Call): object {
  const { manageToken, ...query } = readQuery(req.url, NUMBERS);
  refuseMisnamed(query, { since: "after", cursor: "after", offset: "after" });
  const { target_claim_path: path } = query;
  const { revision, ...ids }: Record<string, string | undefined> = req.param();
  return {
    ...query,
    ...ids,
    ...(path !== undefined && { target_claim_path: claimPathOf(String(path)) }),
    ...(revision && { revision: /^(0|[1-9]\d*)$/.test(revision) ? Number(revision) : revision }),
  };
}

/** `/{room}/coordination`. */
export const coordinationRoutes: Door = new Hono();
/** `/coordination` under the manage link or, for an organization, under `/{room}/manage`. */
export const ownerCoordinationRoutes: Door = new Hono();

for (const [path, name] of Object.entries(COORDINATION_READS)) {
  coordinationRoutes.get(path, async (call) => {
    // The procedure validates it, and names each field as the query does.
    const reply = await callerOf(call).coordination[name](selectionOf(call) as never);
    return sendTagged(call, { body: JSON.stringify(reply), type: JSON_TYPE });
  });
}

type Write = (api: Procedures, target: RoomRef & { id: string }, body: Body) => Promise<object>;

const ANYONES_WRITES: Record<string, Write> = {
  "/proposals": (api, target, body) => api.propose({ ...target, request: proposalRequest.parse(body) }),
  "/proposals/:id/revisions": (api, target, body) => api.revise({ ...target, request: proposalRequest.parse(body) }),
  "/disputes": (api, target, body) => api.report({ ...target, request: disputeRequest.parse(body) }),
};

const OWNERS_WRITES: Record<string, Write> = {
  ...ANYONES_WRITES,
  "/proposals/:id/rebase": (api, target, body) => api.rebase({ ...target, request: rebaseRequest.parse(body) }),
  "/publish": (api, target, body) => api.publish({ ...target, request: publishRequest.parse(body) }),
  "/disputes/:id/review": (api, target, body) => api.review({ ...target, request: reviewRequest.parse(body) }),
};

function mount(routes: Door, writes: Record<string, Write>, asOwner: boolean): void {
  for (const [path, write] of Object.entries(writes)) {
    routes.post(path, async (call) => {
      const { roomId = "", id = "" }: Record<string, string | undefined> = call.req.param();
      const target = asOwner ? { ...managedRoomOf(call), asOwner, id } : { roomId, id };
      const body = withRetryId(call, await readJson(call.req.raw));
      return sendJson(call, 201, await write(callerOf(call).coordination, target, body));
    });
  }
}

mount(coordinationRoutes, ANYONES_WRITES, false);
mount(ownerCoordinationRoutes, OWNERS_WRITES, true);
