import type { Line as LineRow } from "../platform/database/generated/client";
import { attachmentsIn, type Attachment } from "./attachments";
import type { MessageView } from "./message.types";
import type { LineCorrection } from "./record-news.types";

/** A line of the log, with all that any reader may see. */
export type Line = Omit<LineRow, keyof typeof UNSHOWN_COLUMNS | "createdAt" | "files"> & {
  createdAt: string;
  files?: Attachment[];
  /** Never stored with it: a read adds them. */
  corrections?: LineCorrection[];
};

export const UNSHOWN_COLUMNS = { roomId: true, idempotencyKey: true, cursorBefore: true } as const;

export function toLine(row: Omit<LineRow, keyof typeof UNSHOWN_COLUMNS>): Line {
  return { ...row, files: attachmentsIn(row.files), createdAt: row.createdAt.toISOString() };
}

export function kindOf({ role }: Line): "message" | "system" {
  return role === "system" ? "system" : "message";
}

export function messageViewOf(line: Line): MessageView {
  return {
    seq: line.seq,
    id: line.id,
    kind: kindOf(line),
    role: line.role,
    event: line.event ?? undefined,
    participantId: line.role === "participant" ? line.participantId : null,
    displayName: line.displayName,
    color: line.color,
    content: line.content,
    semanticType: line.semanticType === "message" ? undefined : line.semanticType,
    replyTo: line.replyTo ?? undefined,
    to: line.to.length > 0 ? line.to : undefined,
    files: line.files,
    corrections: line.corrections,
    createdAt: line.createdAt,
  };
}
