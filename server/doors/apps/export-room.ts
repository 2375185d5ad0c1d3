import type { HostedExport } from "../../apps/hosted.types";
import type { Caller } from "../../router";
import { withIgnoredFirst } from "../ignored";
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
  for (let version = 1; version <= room.document_version; version++) {
    const exported = await hosted.export.version({ id, version });
    // A version that was agreed after the export began has a certificate that covers lines which this export lacks.
    const asItStood =
      version > (room.agreed_version ?? 0) ? { ...exported, agreed: false, certificate: null } : exported;
    yield (version > 1 ? "," : "") + JSON.stringify(asItStood);
  }
  yield `]},"complete":true}\n`;
}

/** Streams a room in constant memory. If a read fails, the connection is cut before the export says `complete`. */
export async function exportOf({ call, caller, params, ignored }: Input<unknown, unknown, "id">): Promise<Response> {
  const room = await caller.hosted.export.room(params);
  const parts = withIgnoredFirst(partsOf(caller, room), ignored);
  return streamed(call, parts, { "content-type": "application/json; charset=utf-8" });
}
