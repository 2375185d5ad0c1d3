import { setImmediate } from "node:timers/promises";
import type { Caller } from "../../router";
import { pathInArchive } from "../../files/safe-file-name";
import { zipArchive } from "../files/zip-archive";
import { withIgnoredFirst } from "../ignored";
import { route, type Input } from "../route";
import { streamed } from "../write-stream";
import { captureVersions } from "./export-document";
import { jsonExport, markdownExport, type ExportedRoom } from "./export-formats";
import { pdfEntries } from "./export-pdfs";
import { exportReply } from "./export.types";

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

/** Captures a room for an export. Passing `earlier` reads the same moment again. */
export async function captureRoom(caller: Caller, roomId: string, earlier?: ExportedRoom): Promise<ExportedRoom> {
  const snapshot = earlier ?? (await caller.rooms.snapshot({ roomId }));
  const { latestSeq, eventCursor } = snapshot.facts;
  const moment = { roomId, through: eventCursor };
  return {
    ...snapshot,
    capturedAt: earlier?.capturedAt ?? new Date().toISOString(),
    versions: await captureVersions(caller, snapshot.view),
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

function headersOf({ facts }: ExportedRoom, extension: string, type: string): Record<string, string> {
  const fileName = `parlour-${facts.createdAt.slice(0, 19).replaceAll(":", "")}.${extension}`;
  return { "content-type": type, "content-disposition": `attachment; filename="${fileName}"` };
}

/** Streams a room in constant memory. If a read fails, the connection is cut before the export says `complete`. */
async function download({ call, caller, room, ignored }: Input, extension: keyof typeof FORMATS): Promise<Response> {
  const { type, render } = FORMATS[extension];
  const exported = await captureRoom(caller, room.roomId);
  const parts = withIgnoredFirst(render(exported), extension === "json" ? ignored : undefined);
  return streamed(call, parts, headersOf(exported, extension, type));
}

async function downloadArchive(input: Input): Promise<Response> {
  const { call, caller } = input;
  const { roomId } = input.room;
  const exported = await captureRoom(caller, roomId);
  const again = await captureRoom(caller, roomId, exported);
  // Listed after the record was captured, so they include every file that it names.
  const files = await caller.files.list({ roomId });
  async function* contentOf(fileId: string): AsyncGenerator<Buffer> {
    yield* (await caller.files.open({ roomId, fileId })).bytes;
  }
  const archive = zipArchive([
    ...(await pdfEntries(input, exported.view)),
    { path: "export.json", parts: jsonExport(exported) },
    { path: "export.md", parts: markdownExport(again) },
    ...files.map((file) => ({ path: pathInArchive(file), parts: contentOf(file.id) })),
  ]);
  return streamed(call, archive, headersOf(exported, "zip", "application/zip"));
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
    description: "A whole export ends with `complete` set to true. One that was cut short does not.",
    replies: { 200: exportReply },
    handle: (input) => download(input, "json"),
  }),
  route("GET /:roomId/export.zip", {
    id: "exportZip",
    summary: "Export a room with its files",
    description:
      "It holds both exports, each file as `files/{id}/{name}`, and the last agreed version as `agreement.pdf`, with earlier ones beside it. If a PDF is missing or has warnings, `about-the-pdfs.txt` says why.",
    replies: { 200: { type: "application/zip", description: "`export.json`, `export.md` and `files/{id}/{name}`." } },
    handle: downloadArchive,
  }),
];
