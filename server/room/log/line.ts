import type { Line as LineRow } from "../../platform/database/generated/client";
import { attachmentsIn, type Attachment } from "./attachments";
import type { LineData } from "./line-events";
import type { LineCorrection, MessageView } from "./message.types";

/** A line of the log, with all that any reader may see. */
export type Line = Omit<LineRow, keyof typeof UNSHOWN_COLUMNS | "createdAt" | "data" | "files"> & {
  createdAt: string;
  data?: LineData;
  files?: Attachment[];
  /** Corrections are not stored with the line. A read adds them. */
  corrections?: LineCorrection[];
};

export const UNSHOWN_COLUMNS = { roomId: true, idempotencyKey: true, cursorBefore: true } as const;

export function toLine(row: Omit<LineRow, keyof typeof UNSHOWN_COLUMNS>): Line {
  const data = (row.data as LineData | null) ?? undefined;
  return { ...row, data, files: attachmentsIn(row.files), createdAt: row.createdAt.toISOString() };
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
    data: line.data,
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
