import type { Writable } from "node:stream";
import { z } from "zod";
import type { News } from "../../coordination/read-events";
import { messageViewOf, type Line } from "../../room/line";
import { cursor } from "../../room/message.inputs";
import type { RoomUpdate } from "../../room/watch-room";
import type { Log } from "../../platform/log";
import { toRefusal } from "../../platform/to-refusal";
import type { RoomView } from "../../room/room.types";
import { send } from "../call";
import { route } from "../route";
import { drained, encodeOnce, openEventStream, PING_MS } from "../write-stream";
import { errorReplyOf } from "./error-reply";

const frame = (event: string, data: object): string => `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
const messageFrame = encodeOnce((line: Line) => `id: ${line.seq}\n${frame("message", messageViewOf(line))}`);
const roomFrame = encodeOnce((view: RoomView) => frame("room", view));
// It has no `id:`, which is the last line's sequence.
const coordinationFrame = encodeOnce((event: News) => frame("coordination", event));
const PING_FRAME = frame("ping", {});
const RECONNECT_FRAME = "retry: 1000\n\n";

const hasEnded = ({ facts, caughtUp }: RoomUpdate): boolean => facts.status === "closed" && caughtUp;

async function relay(
  outgoing: Writable,
  updates: AsyncIterator<RoomUpdate>,
  first: RoomUpdate,
  log: Log,
): Promise<void> {
  const ping = setInterval(() => outgoing.write(PING_FRAME), PING_MS);
  try {
    outgoing.write(RECONNECT_FRAME);
    for (let step: IteratorResult<RoomUpdate> = { value: first }; !step.done; step = await updates.next()) {
      const { view, viewChanged, lines, events } = step.value;
      if (viewChanged && !outgoing.write(roomFrame(view))) await drained(outgoing);
      for (const line of lines) if (!outgoing.write(messageFrame(line))) await drained(outgoing);
      for (const event of events) if (!outgoing.write(coordinationFrame(event))) await drained(outgoing);
      if (hasEnded(step.value)) {
        outgoing.write(frame("closed", view));
        break;
      }
    }
  } catch (error) {
    // After a passing failure the stream just ends, and the client resumes it.
    const refusal = toRefusal(error, log);
    if (refusal.status < 500) outgoing.write(frame("gone", errorReplyOf(refusal)));
  } finally {
    clearInterval(ping);
    outgoing.end();
    await updates.return?.();
  }
}

export const streamRoom = route("GET /:roomId/stream", {
  id: "streamRoom",
  summary: "Follow a room with server-sent events",
  headers: ["Last-Event-ID"],
  query: z.object({ since: cursor.default(0), coordination_after: cursor.optional() }),
  misnamed: { after: "since" },
  replies: {
    200: {
      type: "text/event-stream",
      description:
        "The events `room`, `message` (whose id is its sequence), `coordination`, `ping`, and last `closed` or `gone`.",
    },
    204: { description: "The room is closed, and the reader has all of it." },
  },
  async handle({ call, caller, params, query, headers: { "Last-Event-ID": resumedAt } }) {
    const position = { since: resumedAt ?? query.since, coordinationAfter: query.coordination_after };
    const updates = (await caller.messages.watch({ ...params, ...position }))[Symbol.asyncIterator]();
    // The first step decides access, so a refusal is still an ordinary reply.
    const first = await updates.next();

    // 204 is how a server tells an EventSource to stop reconnecting.
    const isOver = !first.done && hasEnded(first.value) && resumedAt === first.value.facts.latestSeq;
    if (first.done || isOver || call.req.method === "HEAD") {
      await updates.return?.();
      return isOver ? send(call, 204, null, {}) : "";
    }
    const [response, outgoing] = openEventStream(call);
    void relay(outgoing, updates, first.value, call.env.services.log);
    return response;
  },
});
