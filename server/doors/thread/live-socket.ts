import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer, type WebSocket } from "ws";
import { credentialsOf } from "../../platform/credentials";
import type { Log } from "../../platform/log";
import { peerOf } from "../../platform/peer";
import { Refusal } from "../../platform/refusal";
import { toRefusal } from "../../platform/to-refusal";
import type { RoomUpdate } from "../../news/watch-room";
import { threadMessageOf } from "../../room/log/thread-message";
import type { Services } from "../../room/services";
import { createCaller } from "../../router";
import { STALL_MS } from "../call";
import { ignoredBy, unknownParameters, type Ignored } from "../ignored";
import { readQuery, refuseMisnamed } from "../read-query";
import { route } from "../route";
import { PING_MS } from "../write-stream";
import { refuseConnection } from "./error-reply";
import { liveQuery } from "./thread.requests";

const CLOSE = { goingAway: 1001, policy: 1008, serviceRestart: 1012, tryAgainLater: 1013 };
const BUFFER_BYTES = 256 * 1024;

const handshakes = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: 64 * 1024 });

/** Waits only when the reader has fallen behind, and drops one that takes nothing for too long. */
async function sendFrame(socket: WebSocket, type: string, fields: object = {}): Promise<void> {
  const frame = JSON.stringify({ protocol_version: 1, type, ...fields });
  if (socket.bufferedAmount < BUFFER_BYTES) {
    socket.send(frame);
    return;
  }
  const timer = setTimeout(() => socket.terminate(), STALL_MS);
  await new Promise((resolve) => socket.send(frame, resolve));
  clearTimeout(timer);
}

function keepAlive(socket: WebSocket): void {
  let unanswered = 0;
  const timer = setInterval(() => (unanswered++ < 2 ? socket.ping() : socket.terminate()), PING_MS);
  socket.on("pong", () => (unanswered = 0)).on("close", () => clearInterval(timer));
}

async function relay(
  socket: WebSocket,
  updates: AsyncIterator<RoomUpdate>,
  first: RoomUpdate,
  log: Log,
  ignored: Ignored | undefined,
): Promise<void> {
  socket.on("message", () => socket.close(CLOSE.policy, "This socket only sends. Post over HTTP."));
  socket.on("error", () => socket.terminate());
  keepAlive(socket);
  const positionOf = ({ facts }: RoomUpdate): object => ({
    latest_message: facts.latestSeq,
    expires_at: facts.retention.expiresAt,
  });
  try {
    const { eventCursor, publishedRevision } = first.facts;
    const record = eventCursor > 0 && { coordination_cursor: eventCursor, published_revision: publishedRevision };
    await sendFrame(socket, "ready", { ...positionOf(first), ...record, ...ignored });
    for (let step: IteratorResult<RoomUpdate> = { value: first }; !step.done; step = await updates.next()) {
      for (const line of step.value.lines) {
        const message = threadMessageOf(line);
        await sendFrame(socket, "message.created", { sequence: line.seq, ...positionOf(step.value), message });
      }
      for (const event of step.value.events) {
        const position = { coordination_cursor: event.cursor, published_revision: event.published_revision };
        await sendFrame(socket, "coordination.updated", { ...position, event });
      }
    }
    socket.close(CLOSE.serviceRestart, "Reconnect with ?after= your last sequence.");
  } catch (error) {
    const { status, reason } = toRefusal(error, log);
    if (status === 410) await sendFrame(socket, "conversation.expired");
    socket.close(status === 410 ? CLOSE.goingAway : status >= 500 ? CLOSE.tryAgainLater : CLOSE.policy, reason);
  }
}

/** Upgrades go to `upgradeToLive`, and never get to this handler. */
export const followLive = route("GET /:roomId/live", {
  id: "followLive",
  summary: "Follow a room over a WebSocket",
  description:
    "It replays the log after `after`, and otherwise starts at the end. The first frame is `ready`. Each line then comes as `message.created`, each coordination event as `coordination.updated`, and the room's expiry or deletion as `conversation.expired`. After the close code 1012 or 1013, reconnect from your last sequence. The socket only sends, so post over HTTP.",
  query: liveQuery,
  unchecked: true,
  replies: {
    101: {
      description: "JSON frames with a `type`: `ready`, then `message.created`, and last `conversation.expired`.",
    },
  },
  async handle({ caller, params }) {
    await caller.rooms.get(params);
    throw new Refusal("upgrade_required", "This address takes only WebSocket connections.");
  },
});

/** `/{room}/live`: every line and coordination event as it is written, after those that follow the cursors. */
export async function upgradeToLive(
  services: Services,
  request: IncomingMessage,
  connection: Duplex,
  head: Buffer,
): Promise<void> {
  const gone = new AbortController();
  connection.on("error", () => connection.destroy());
  const closed = new Promise((resolve) => connection.on("close", resolve)).then(() => gone.abort());
  try {
    const url = request.url ?? "";
    const roomId = /^\/([^/?]+)\/live(?:\?|$)/.exec(url)?.[1];
    if (!roomId) throw new Refusal("route_not_found", "There is no WebSocket at this path.");
    const query = refuseMisnamed(readQuery(url, liveQuery.shape), { since: "after" });
    const { after = null, coordination_after: coordinationAfter } = liveQuery.parse(query);
    const ignored = ignoredBy({ query: liveQuery }, unknownParameters(url, liveQuery.shape));
    const peer = peerOf(request, services.config);
    const context = { ...peer, ...credentialsOf((name) => request.headers[name]?.toString(), peer.origin), services };
    const feed = await createCaller(context, gone.signal).messages.watch({
      roomId,
      since: after,
      coordinationAfter,
      socket: true,
    });
    const updates = feed[Symbol.asyncIterator]();
    // The first step decides access, so a refusal is still an ordinary reply.
    const first = await updates.next();
    if (first.done) return void connection.destroy();
    // This releases the feed however the connection ends, even in a failed handshake.
    void closed.then(() => updates.return?.());
    handshakes.handleUpgrade(
      request,
      connection,
      head,
      (socket) => void relay(socket, updates, first.value, services.log, ignored),
    );
  } catch (error) {
    refuseConnection(connection, toRefusal(error, services.log));
  }
}
