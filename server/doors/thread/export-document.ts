import type { Caller } from "../../router";
import type { RoomView } from "../../room/room.types";
import type { ExportedVersion } from "./thread.types";

/** The versions that the room had in `view`, one to a page, since each may be large. */
export async function captureVersions(caller: Caller, view: RoomView): Promise<AsyncIterable<ExportedVersion[]>> {
  const { roomId, documentVersion = 0, agreedVersion = 0 } = view;
  const summaries = documentVersion ? (await caller.documents.versions({ roomId })).slice(0, documentVersion) : [];
  async function* pages(): AsyncGenerator<ExportedVersion[]> {
    for (const { createdAt, ...summary } of summaries) {
      const which = { roomId, version: summary.version };
      // A certificate made since then would cover lines that this export lacks.
      const agreed = summary.agreed && summary.version <= agreedVersion;
      const { text = "", jws = null } = agreed
        ? await caller.documents.certificate(which)
        : { ...(await caller.documents.get(which)), jws: null };
      yield [{ ...summary, agreed, created_at: createdAt, text, certificate: jws }];
    }
  }
  return pages();
}
