import { setImmediate } from "node:timers/promises";
import type { Caller } from "../../router";
import { toRefusal } from "../../platform/to-refusal";
import { route, type Input } from "../route";
import { streamed } from "../write-stream";
import { captureVersions } from "./export-document";
import { jsonExport, markdownExport, type ExportedRoom } from "./export-formats";
import { exportReply } from "./thread.types";

const PAGE = { limit: 200, maxBytes: 256 * 1024 };

export const FORMATS = {
  json: { type: "application/json; charset=utf-8", render: jsonExport },
  md: { type: "text/markdown; charset=utf-8", render: markdownExport },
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
  const { facts, view, watchId } = await caller.rooms.snapshot({ roomId });
  const { latestSeq, eventCursor } = facts;
  const moment = { roomId, through: eventCursor };
  return {
    facts,
    view,
    watchId,
    capturedAt: new Date().toISOString(),
    versions: await captureVersions(caller, view),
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
async function download({ call, caller, room }: Input, extension: keyof typeof FORMATS): Promise<Response> {
  const { type, render } = FORMATS[extension];
  const exported = await captureRoom(caller, room.roomId);
  const fileName = `parlour-${exported.facts.createdAt.slice(0, 19).replaceAll(":", "")}.${extension}`;
  async function* bytes(): AsyncGenerator<Buffer> {
    try {
      for await (const part of render(exported)) yield Buffer.from(part);
    } catch (error) {
      throw toRefusal(error, call.env.services.log);
    }
  }
  return streamed(bytes(), { "content-type": type, "content-disposition": `attachment; filename="${fileName}"` });
}

export const exportRoutes = [
  route("GET /:roomId/export.md", {
    id: "exportMarkdown",
    summary: "Export a room as Markdown",
    replies: { 200: { type: "text/markdown", description: "A whole export ends with `Export complete: true`." } },
    handle: (input) => download(input, "md"),
  }),
  route("GET /:roomId/export.json", {
    id: "exportJson",
    summary: "Export a room as JSON",
    replies: { 200: exportReply },
    handle: (input) => download(input, "json"),
  }),
];
