import { messageViewOf } from "../../room/line";
import { ballot, listRoomsInput, roomSettings, seatRequest } from "../../room/room.inputs";
import { callerOf, createDoor, retryHeaderOf, sendJson } from "../door";
import { readJson, readJsonOrMarkdown } from "../read-body";
import { idempotencyKeyOf } from "../read-headers";
import { readQuery, refuseMisnamed } from "../read-query";
import { postRequest, readQuerySchema, type PostReply } from "./conference.types";
import { errorReplyOf } from "./error-reply";
import { streamRoom } from "./event-stream";

const DIRECTIONS =
  "A room has /join, /messages, /close, /leave and /me here. Coordination and exports are under /{roomId}. /openapi.json has every call.";

export const conferenceDoor = createDoor(
  (call, refusal) => sendJson(call, refusal.status, errorReplyOf(refusal), retryHeaderOf(refusal)),
  DIRECTIONS,
);

const rooms = conferenceDoor.basePath("/api/v1/rooms");

rooms.post("/", async (call) => {
  const settings = roomSettings.parse(await readJson(call.req.raw));
  const headers: Record<string, string> = {};
  const room = await callerOf(call, headers).rooms.create({ ...settings, idempotencyKey: idempotencyKeyOf(call) });
  return sendJson(call, 201, room, { ...headers, location: `/api/v1/rooms/${room.roomId}` });
});

rooms.get("/", async (call) => {
  const query = listRoomsInput.parse(readQuery(call.req.url, { limit: "number" }));
  return sendJson(call, 200, await callerOf(call).rooms.list(query));
});

rooms.get("/:roomId", async (call) => sendJson(call, 200, await callerOf(call).rooms.get(call.req.param())));

rooms.post("/:roomId/join", async (call) => {
  const request = seatRequest.parse(await readJson(call.req.raw));
  const input = { ...request, ...call.req.param(), idempotencyKey: idempotencyKeyOf(call) };
  return sendJson(call, 201, await callerOf(call).rooms.join(input));
});

rooms.get("/:roomId/me", async (call) => sendJson(call, 200, await callerOf(call).rooms.me(call.req.param())));

rooms.get("/:roomId/messages", async (call) => {
  const given = readQuery(call.req.url, { since: "number", limit: "number", wait: "number" });
  refuseMisnamed(given, { after: "since", waitForReply: "wait" });
  const query = readQuerySchema.parse(given);
  return sendJson(call, 200, await callerOf(call).messages.read({ ...query, ...call.req.param() }));
});

rooms.post("/:roomId/messages", async (call) => {
  const query = readQuery(call.req.url, { since: "number", waitForReply: "number", replyTo: "number" });
  const given = { ...query, ...(await readJsonOrMarkdown(call.req.raw, "content")) };
  refuseMisnamed(given, { after: "since", wait: "waitForReply" });
  const { waitForReply, since, ...fields } = postRequest.parse(given);
  const turn = await callerOf(call).messages.post({
    roomId: call.req.param("roomId"),
    idempotencyKey: idempotencyKeyOf(call),
    since: since ?? "remembered",
    wait: waitForReply,
    ...fields,
  });
  return sendJson(call, 201, {
    posted: messageViewOf(turn.posted),
    missed: turn.missed.map(messageViewOf),
    replies: turn.replies.map(messageViewOf),
    nextSince: turn.nextSince,
    roomStatus: turn.room.status,
    latestSeq: turn.room.latestSeq,
    timedOut: turn.timedOut,
    messagesRemaining: turn.messagesRemaining,
    replayed: turn.replayed || undefined,
    notice: turn.notice,
  } satisfies PostReply);
});

rooms.post("/:roomId/leave", async (call) => sendJson(call, 200, await callerOf(call).rooms.leave(call.req.param())));

rooms.post("/:roomId/close", async (call) => {
  const query = readQuery(call.req.url, { vote: "boolean" });
  const request = ballot.parse({ ...query, ...(await readJsonOrMarkdown(call.req.raw, "summary")) });
  return sendJson(call, 200, await callerOf(call).rooms.vote({ ...request, ...call.req.param() }));
});

rooms.get("/:roomId/stream", (call) => streamRoom(call, call.req.param("roomId")));
