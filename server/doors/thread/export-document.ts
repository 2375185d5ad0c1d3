import type { Caller } from "../../router";
import type { RoomView } from "../../room/room.types";
import { codeSpan, fieldList, filesText, quotation } from "./markdown";
import type { ExportedVersion } from "./export.types";

/** Reads the versions that the room had in `view`, one to a page because each may be large. */
export async function captureVersions(caller: Caller, view: RoomView): Promise<AsyncIterable<ExportedVersion[]>> {
  const { roomId, documentVersion = 0, agreedVersion = 0 } = view;
  const summaries = documentVersion ? (await caller.documents.versions({ roomId })).slice(0, documentVersion) : [];
  async function* pages(): AsyncGenerator<ExportedVersion[]> {
    for (const { createdAt, ...summary } of summaries) {
      const which = { roomId, version: summary.version };
      // A version that was agreed after the export began has a certificate that covers lines which this export lacks.
      const agreed = summary.agreed && summary.version <= agreedVersion;
      const { text = "", jws = null } = agreed
        ? await caller.documents.certificate(which)
        : { ...(await caller.documents.get(which)), jws: null };
      yield [{ ...summary, agreed, created_at: createdAt, text, certificate: jws }];
    }
  }
  return pages();
}

export function versionText(exported: ExportedVersion): string {
  const { version, sha256, agreed, created_at, author, parties, note, values, text, certificate } = exported;
  const approvals = parties.map(
    ({ name, approved, declined }) =>
      `${codeSpan(name)} (${approved ? "approved" : declined ? "declined" : "not approved"})`,
  );
  const fields = {
    author: codeSpan(author),
    created_at,
    sha256,
    parties: approvals.join(", "),
    agreed,
    note: note && codeSpan(note),
    values: values && codeSpan(JSON.stringify(values)),
    certificate: certificate && codeSpan(certificate),
  };
  return `## Version ${version}\n\n${fieldList(fields)}${quotation(text)}\n\n${filesText(exported.files)}`;
}
