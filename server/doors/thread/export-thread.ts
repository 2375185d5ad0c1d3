import { setImmediate } from "node:timers/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Caller } from "../../router";
import { toRefusal } from "../../platform/to-refusal";
import { callerOf, JSON_TYPE, type Call } from "../door";
import { drained, openStream } from "../write-stream";
import { jsonExport, markdownExport, type ExportedRoom } from "./export-formats";
import { MARKDOWN_TYPE } from "./negotiate";

const PAGE = { limit: 200, maxBytes: 256 * 1024 };
/** A download may pause for longer than a live reader. */
const STALL_MS = 60_000;

export const FORMATS = {
  json: { type: JSON_TYPE, render: jsonExport },
  md: { type: MARKDOWN_TYPE, render: markdownExport },
};

/** Reads page after page, each from where the last one ended, up to `end`. */
async function* pagesUpTo<Item>(
  end: number,
  read: (after: number) => Promise<[page: readonly Item[], nextAfter: number]>,
): AsyncGenerator<readonly Item[]> {
  for (let after = 0; after < end;) {
    const [page, nextAfter] = await read(after);
    if (page.length === 0) return;
    yield page;
    after = nextAfter;
    // The embedded database blocks the event loop, so other rooms get a turn between pages.
    await setImmediate();
  }
}

export async function captureRoom(caller: Caller, roomId: string): Promise<ExportedRoom> {
  const { facts, view } = await caller.rooms.snapshot({ roomId });
  const { latestSeq, eventCursor } = facts;
  const moment = { roomId, through: eventCursor };
  return {
    facts,
    view,
    capturedAt: new Date().toISOString(),
    lines: pagesUpTo(latestSeq, async (since) => {
      const { lines } = await caller.messages.readLog({ roomId, since, through: latestSeq, ...PAGE });
      return [lines, since + lines.length];
    }),
    retentionHistory: pagesUpTo(eventCursor, async (after) => {
      const events = await caller.retention.history({ ...moment, after });
      return [events, events.at(-1)?.cursor ?? eventCursor];
    }),
    panel: (await caller.coordination.panel(moment)).panel,
    coordination: (section) =>
      pagesUpTo(eventCursor, async (after) => {
        const page = await caller.coordination.section({ ...moment, section, after, limit: 100 });
        return [page.rows, page.has_more ? page.next_after : eventCursor];
      }),
  };
}

/** Streams a room in constant memory. If a read fails, the connection is cut before the export says `complete`. */
export async function exportThread(call: Call, roomId: string, extension: keyof typeof FORMATS): Promise<Response> {
  const { type, render } = FORMATS[extension];
  const snapshot = await captureRoom(callerOf(call), roomId);
  const fileName = `parlour-${snapshot.facts.createdAt.slice(0, 19).replaceAll(":", "")}.${extension}`;
  const outgoing = openStream(call, {
    "content-type": type,
    "content-disposition": `attachment; filename="${fileName}"`,
  });
  try {
    for await (const part of render(snapshot)) {
      if (!outgoing.write(part)) await drained(outgoing, STALL_MS);
      if (outgoing.destroyed) break;
    }
    outgoing.end();
  } catch (error) {
    outgoing.destroy(toRefusal(error, call.env.services.log));
  }
  return RESPONSE_ALREADY_SENT;
}
