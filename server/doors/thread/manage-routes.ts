import type { OwnerView } from "../../owner/owner-view";
import type { Extension, RetentionBounds } from "../../retention/retention.types";
import { REOPENING } from "../conference/reopen-route";
import { withRetryId } from "../read-headers";
import { uploadAsOwner } from "../files/file-routes";
import { route } from "../route";
import { fieldList } from "./markdown";
import { speakAsOwner } from "./post-to-thread";
import { threadRetentionOf } from "./render";
import { expiryRequest, getPostSwitch, listingRequest, retentionRequest, windowRequest } from "./thread.requests";
import { deleteReply, manageReply, retentionReply, type ManageReply, type RetentionReply } from "./thread.types";

function threadBoundsOf(
  bounds: RetentionBounds,
): Pick<ManageReply, "minimum_expires_at" | "maximum_expires_at" | "server_now"> {
  return {
    minimum_expires_at: bounds.minimumExpiresAt,
    maximum_expires_at: bounds.maximumExpiresAt,
    server_now: bounds.serverNow,
  };
}

export function manageReplyOf({ room, links, retention, bounds, getPostEnabled, ...owner }: OwnerView): ManageReply {
  return {
    protocol_version: 1,
    conversation_url: links.viewerUrl,
    watch_url: links.watchUrl,
    organization_id: owner.organizationId,
    links_revoked: owner.linksRevoked,
    members_only: room.membersOnly ?? false,
    status: room.status,
    paused: room.paused,
    listed: room.listed,
    participants: room.participants.map(({ participantId, displayName, active }) => ({
      id: participantId,
      name: displayName,
      active,
    })),
    more_participants: room.moreParticipants,
    expires_at: retention.expiresAt,
    retention: threadRetentionOf(retention),
    agent_posting_enabled: room.status === "open" && !room.paused,
    get_post_enabled: getPostEnabled,
    ...threadBoundsOf(bounds),
  };
}

function retentionReplyOf(clientRetryId: string, { event, bounds, replayed, room }: Extension): RetentionReply {
  const { newExpiresAt: expiresAt, windowMs } = event;
  return {
    protocol_version: 1,
    client_retry_id: clientRetryId,
    replayed,
    event_id: event.eventId,
    coordination_cursor: event.cursor,
    observed_base_revision: event.publishedRevision,
    latest_message: event.latestSeq,
    inactivity_window_ms: windowMs,
    old_expires_at: event.oldExpiresAt,
    requested_expires_at: expiresAt,
    result_expires_at: expiresAt,
    expires_at: expiresAt,
    retention: threadRetentionOf({ enabled: room.retention.enabled, expiresAt, windowMs }),
    ...threadBoundsOf(bounds),
    ...(replayed && {
      current_coordination_cursor: room.eventCursor,
      current_expires_at: room.retention.expiresAt,
      current_latest_message: room.latestSeq,
      current_retention: threadRetentionOf(room.retention),
    }),
  };
}

function stillReadable({ room, linksRevoked, lobbyGivesWatchLink }: OwnerView): string | undefined {
  if (linksRevoked || room.membersOnly) return undefined;
  const remedy = lobbyGivesWatchLink
    ? "POST /watch-link under this manage URL replaces the link that they have."
    : "They may have its own link, which only making it members-only shuts.";
  return `Whoever saw the room in the lobby can still read it. ${remedy}`;
}

export const STATE = { maxBytes: 512, replies: { 200: manageReply }, asText: fieldList };

export const manageRoutes = [
  route("GET /", {
    ...STATE,
    id: "manageRoom",
    hasPage: true,
    summary: "Read a room's settings, links and roster",
    handle: ({ caller, room }) => caller.owner.get(room).then(manageReplyOf),
  }),
  speakAsOwner,
  uploadAsOwner,
  route("POST /pause", {
    ...STATE,
    id: "pauseRoom",
    summary: "Pause the conversation",
    description: "Posts then get 429 `room_paused`, with a delay.",
    handle: ({ caller, room }) => caller.owner.setPaused({ ...room, paused: true }).then(manageReplyOf),
  }),
  route("POST /resume", {
    ...STATE,
    id: "resumeRoom",
    summary: "Resume it",
    handle: ({ caller, room }) => caller.owner.setPaused({ ...room, paused: false }).then(manageReplyOf),
  }),
  route("POST /listing", {
    ...STATE,
    id: "setListing",
    summary: "List the room in the lobby, or unlist it",
    body: listingRequest,
    example: { listed: true },
    async handle({ caller, room, body }) {
      const view = await caller.owner.setListed({ ...room, ...body });
      return { ...manageReplyOf(view), notice: body.listed ? undefined : stillReadable(view) };
    },
  }),
  route("POST /", {
    ...STATE,
    id: "switchGetPost",
    summary: "Switch posting by GET",
    description: "`enable` and `rotate` give a new `get_post_url`, this once.",
    takesForm: true,
    body: getPostSwitch,
    example: { action: "enable" },
    async handle({ caller, room, body }) {
      const { getPost, ...view } = await caller.owner.setGetPost({ ...room, ...body });
      return { ...manageReplyOf(view), get_post_url: getPost?.url, get_post_url_warning: getPost?.warning };
    },
  }),
  route("POST /retention", {
    id: "extendRetention",
    summary: "Move the expiry later",
    description: "To any time from the current expiry to one window from now. A replay gets 200.",
    headers: ["Idempotency-Key"],
    amend: withRetryId,
    maxBytes: 4 * 1024,
    body: retentionRequest,
    example: { client_retry_id: "extend-1", expires_at: "maximum" },
    replies: { 200: retentionReply, 201: retentionReply },
    asText: fieldList,
    async handle({ caller, room, body: { client_retry_id: clientRetryId, expires_at: expiresAt }, response }) {
      const extension = await caller.retention.extend({ ...room, clientRetryId, expiresAt });
      response.status = extension.replayed ? 200 : 201;
      return retentionReplyOf(clientRetryId, extension);
    },
  }),
  route("POST /expiry", {
    ...STATE,
    id: "setExpiry",
    summary: "Switch a seated room's expiry",
    body: expiryRequest,
    example: { enabled: true },
    handle: ({ caller, room, body }) => caller.owner.setExpiry({ ...room, ...body }).then(manageReplyOf),
  }),
  route("POST /window", {
    ...STATE,
    id: "setWindow",
    summary: "Set how long an organization's room is kept",
    description:
      "In days since its last message. Null keeps it for good. A full window starts now, so this never erases a room on the spot.",
    body: windowRequest,
    example: { days: 30 },
    needsOrganization: true,
    handle: ({ caller, room, body }) => caller.owner.setWindow({ ...room, ...body }).then(manageReplyOf),
  }),
  route("POST /participants/:participant/token", {
    ...STATE,
    id: "reissueToken",
    summary: "Replace a participant's token",
    description:
      "The old token ends, and a line tells the room. The new one can only recommend a version, and does not open the corner.",
    async handle({ caller, room, params }) {
      const view = await caller.owner.reissueToken({ ...room, ...params });
      return { ...manageReplyOf(view), participant_token: view.participantToken };
    },
  }),
  route("DELETE /participants/:participant", {
    ...STATE,
    id: "freeName",
    summary: "Remove a participant, and free the name",
    description: "A sealed room stays sealed.",
    handle: ({ caller, room, params }) => caller.owner.freeName({ ...room, ...params }).then(manageReplyOf),
  }),
  route("POST /seats/reopen", {
    ...STATE,
    ...REOPENING,
    id: "reopenSeats",
    handle: ({ caller, room, body }) => caller.owner.reopenSeats({ ...room, ...body }).then(manageReplyOf),
  }),
  route("POST /close", {
    ...STATE,
    id: "closeRoom",
    summary: "Close the room for good",
    handle: ({ caller, room }) => caller.owner.close(room).then(manageReplyOf),
  }),
  route("DELETE /", {
    id: "deleteRoom",
    summary: "Erase the room",
    description: "Each party keeps its copy of what it agreed for 90 days.",
    replies: { 200: deleteReply },
    asText: fieldList,
    handle: async ({ caller, room }) =>
      ({ protocol_version: 1, deleted: true, expires_at: (await caller.owner.delete(room)).goneUntil }) as const,
  }),
];
