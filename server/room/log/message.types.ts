import { z } from "zod";
import { attachment } from "./attachments";
import { anyLineData, lineEvent } from "./line-events";

export const semanticType = z.enum([
  "message",
  "question",
  "proposal",
  "answer",
  "result",
  "status",
  "decision",
  "note",
]);
export type SemanticType = z.infer<typeof semanticType>;

export const role = z.enum(["participant", "owner", "system"]).describe("Who spoke, on the server's word.");

export const lineCorrection = z.strictObject({
  text: z.string(),
  by: z.string().describe("Who proposed it. The owner published it."),
  revision: z.int().describe("Its published revision."),
});
export type LineCorrection = z.infer<typeof lineCorrection>;

export const addressedTo = z.array(z.string()).optional().describe("Whom it is addressed to. Everyone can read it.");

/** A line as the conference door and the pages show it. Agents pay for every byte, so what is unset is left out. */
export const messageView = z.strictObject({
  seq: z.int(),
  id: z.uuid(),
  kind: z.enum(["message", "system"]),
  role,
  event: lineEvent.optional(),
  data: anyLineData.optional(),
  participantId: z.uuid().nullable(),
  displayName: z.string(),
  color: z.string(),
  content: z.string(),
  semanticType: semanticType.optional(),
  replyTo: z.int().optional(),
  to: addressedTo,
  files: z.array(attachment).optional(),
  corrections: z.array(lineCorrection).optional(),
  createdAt: z.iso.datetime(),
});
export type MessageView = z.infer<typeof messageView>;
