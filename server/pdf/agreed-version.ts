import { amendedCertificateOf } from "../documents/certificate";
import type { VersionSummary } from "../documents/document.types";
import { findVersion } from "../documents/versions";
import type { Transaction } from "../platform/database/database";
import { attachmentsIn, type Attachment } from "../room/log/attachments";

export interface VersionRef {
  roomId: string;
  version: number;
}

/** All that a PDF is made from. None of it can change, and none of it is the room owner's to choose. */
export interface AgreedVersion {
  text: string;
  jws: string;
  amendedJws: string | null;
  files: Attachment[];
}

/** Reads an agreed version from its room or, once that is gone, from the parties' copies. Call it in a snapshot. */
export async function findAgreedVersion(tx: Transaction, ref: VersionRef): Promise<AgreedVersion | null> {
  const stored = await findVersion(tx, ref.roomId, ref.version);
  if (stored?.certificate) {
    const { text, certificate: jws, files } = stored;
    return { text, jws, amendedJws: await amendedCertificateOf(tx, ref), files: attachmentsIn(files) ?? [] };
  }
  const kept = await tx.keptVersion.findUnique({ where: { roomId_version: ref } });
  if (!kept) return null;
  const { text, certificate: jws, amendedCertificate: amendedJws, summary } = kept;
  return { text, jws, amendedJws, files: (summary as VersionSummary).files ?? [] };
}
