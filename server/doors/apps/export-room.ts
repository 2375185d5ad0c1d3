import { setImmediate } from "node:timers/promises";
import type { HostedExport } from "../../apps/hosted.types";
import { toRefusal } from "../../platform/to-refusal";
import type { Caller } from "../../router";
import type { Input } from "../route";
import { streamed } from "../write-stream";

async function* partsOf({ hosted }: Caller, room: HostedExport["room"]): AsyncGenerator<string> {
  const { id, latest_message: through } = room;
  yield `{"room":${JSON.stringify(room)},"messages":[`;
  for (let after = 0; after < through;) {
    const messages = await hosted.export.messages({ id, after, through });
    yield (after > 0 ? "," : "") + JSON.stringify(messages).slice(1, -1);
    after += messages.length;
  }
  yield `],"document":{"versions":[`;
  for (let version = 1; version <= room.document_version; version++)
    yield (version > 1 ? "," : "") + JSON.stringify(await hosted.export.version({ id, version }));
  yield `]},"complete":true}\n`;
}

/** Streams a room in constant memory. If a read fails, the connection is cut before the export says `complete`. */
export async function exportOf({ call, caller, params }: Input<unknown, unknown, "id">): Promise<Response> {
  const room = await caller.hosted.export.room(params);
  async function* bytes(): AsyncGenerator<Buffer> {
    try {
      for await (const part of partsOf(caller, room)) {
        yield Buffer.from(part);
        // The embedded database blocks the event loop, so other rooms get a turn between parts.
        await setImmediate();
      }
    } catch (error) {
      throw toRefusal(error, call.env.services.log);
    }
  }
  return streamed(bytes(), { "content-type": "application/json; charset=utf-8" });
}
