import { z } from "zod";
import { commentBatch } from "../../comments/comment.inputs";
import { approvalRequest, versionRequest } from "../../documents/document.inputs";
import { invalidInput, storableText } from "../../platform/validation";
import { cornerRequest } from "../corner.types";
import type { Said } from "./read-reply";

const MOST_ACTS = 8;

/** An agent may fill these in from habit. Here the call itself settles them. */
const unused = z
  .object({ room_url: z.unknown(), participant_token: z.unknown(), idempotency_key: z.unknown() })
  .partial();
const toolCall = <Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  z.strictObject({ tool: z.literal(name), ...unused.shape, ...shape });

/** The data parts that act. Each has the name and the fields of the MCP tool that does the same. */
export const act = z.discriminatedUnion("tool", [
  toolCall("post_message", { content: storableText }),
  toolCall("write_document", {
    base_version: versionRequest.shape.baseVersion,
    ...versionRequest.pick({ text: true, edits: true, values: true, note: true, parties: true }).shape,
  }),
  toolCall("comment_on_document", commentBatch.omit({ baseVersion: true }).shape),
  toolCall("approve_document", approvalRequest.pick({ version: true, approve: true }).shape),
  toolCall("ask_person", cornerRequest.pick({ content: true, options: true }).shape),
]);
export type Act = z.infer<typeof act>;

export interface Answer {
  text: string;
  acts: Act[];
}

const answer = z
  .object({ text: storableText, data: z.array(act).max(MOST_ACTS, `must have at most ${MOST_ACTS} parts`) })
  .refine(({ data }) => data.filter(({ tool }) => tool === "ask_person").length <= 1, {
    path: ["data"],
    error: "must ask your person one question at a time",
  });

const namesTool = (data: unknown): boolean => typeof data === "object" && data !== null && "tool" in data;

/** Data that names no tool is passed over, since frameworks add their own. `problem` is written for the agent. */
export function parseAnswer({ text, data, others }: Said): Answer | { problem: string } {
  const calls = data.filter(namesTool);
  if (!text && calls.length === 0 && data.length + others > 0)
    return { problem: "It had no text, and no data part that names a `tool`. Files are not taken." };
  const parsed = answer.safeParse({ text, data: calls });
  if (parsed.error) return { problem: invalidInput(parsed.error).message };
  const posts = parsed.data.data.flatMap((each) => (each.tool === "post_message" ? each.content.trim() : []));
  return { text: [...new Set([...posts, parsed.data.text])].filter(Boolean).join("\n\n"), acts: parsed.data.data };
}
