import { z } from "zod";
import { cursor } from "../../room/log/message.inputs";
import { contextOfCall, send } from "../call";
import { route } from "../route";
import { openEventStream } from "../write-stream";
import { Audience } from "./audience";
import { hasEnded, RECONNECT_FRAME } from "./event-frames";

export const streamRoom = route("GET /:roomId/stream", {
  id: "streamRoom",
  summary: "Follow a room with server-sent events",
  description:
    "It replays the log after `since` or `Last-Event-ID`, and then follows it. `room` comes at the start and whenever the room changes, and `ping` every 15 seconds. Coordination events come without their `body`, and start from now unless you give `coordination_after`.",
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
  async handle({ call, params, query, headers: { "Last-Event-ID": resumedAt } }) {
    const audience = new Audience(contextOfCall(call), params.roomId);
    const feed = await audience.openFeed({
      since: resumedAt ?? query.since,
      coordinationAfter: query.coordination_after,
    });
    // The first step decides access, so a refusal is still an ordinary reply.
    const first = await feed.next();

    // 204 is how a server tells an EventSource to stop reconnecting.
    const isOver = !first.done && hasEnded(first.value) && resumedAt === first.value.facts.latestSeq;
    if (first.done || isOver || call.req.method === "HEAD") {
      await feed.return?.();
      return isOver ? send(call, 204, null, {}) : "";
    }
    try {
      audience.admit(call.env.outgoing);
    } catch (refusal) {
      await feed.return?.();
      throw refusal;
    }
    const response = openEventStream(call, RECONNECT_FRAME);
    void audience.relay(feed, first);
    return response;
  },
});
