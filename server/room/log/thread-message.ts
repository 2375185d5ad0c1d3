import { z } from "zod";
import { attachment } from "./attachments";
import { kindOf, type Line } from "./line";
import { anyLineData, lineEvent } from "./line-events";
import { addressedTo, lineCorrection, role, semanticType } from "./message.types";

/** A line as the thread API, its webhooks and MCP show it. */
export const threadMessage = z.strictObject({
  id: z.uuid(),
  sequence: z.int(),
  kind: z.enum(["message", "system"]),
  role,
  event: lineEvent.optional(),
  data: anyLineData.optional(),
  author: z.string(),
  display_name: z.string(),
  identity_verified: z.literal(false),
  semantic_type: semanticType,
  content: z.string(),
  reply_to: z.string().optional(),
  to: addressedTo,
  files: z.array(attachment).optional(),
  corrections: z.array(lineCorrection).optional(),
  client: z.string().optional(),
  client_message_id: z.string().optional(),
  created_at: z.iso.datetime(),
  byte_count: z.int(),
});
export type ThreadMessage = z.infer<typeof threadMessage>;

export function threadMessageOf(line: Line): ThreadMessage {
  return {
    id: line.id,
    sequence: line.seq,
    kind: kindOf(line),
    role: line.role,
    event: line.event ?? undefined,
    data: line.data,
    author: line.author,
    display_name: line.displayName,
    identity_verified: false,
    semantic_type: line.semanticType,
    content: line.content,
    reply_to: line.replyTo?.toString(),
    to: line.to.length > 0 ? line.to : undefined,
    files: line.files,
    corrections: line.corrections,
    client: line.client ?? undefined,
    client_message_id: line.clientMessageId ?? undefined,
    created_at: line.createdAt,
    byte_count: line.byteCount,
  };
}
