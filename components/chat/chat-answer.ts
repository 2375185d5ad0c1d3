import { z } from "zod";
import type { Api } from "@/components/api/trpc";
import { jsonIn } from "@/server/agents/model/json-in";
import { commentBatch } from "@/server/comments/comment.inputs";
import { versionRequest } from "@/server/documents/document.inputs";
import { invalidInput } from "@/server/platform/validation";

const chatAnswer = z
  .strictObject({
    version: z.coerce.number().int().min(0).optional(),
    say: z.string().trim().optional(),
    document: versionRequest.shape.text,
    ...versionRequest.pick({ edits: true, values: true }).shape,
    ...commentBatch.pick({ comments: true, actions: true }).shape,
    approve: z.boolean().optional(),
  })
  .refine(({ version, say: _, ...rest }) => version !== undefined || Object.keys(rest).length === 0, {
    path: ["version"],
    error: "is required, to say which version of the document was read",
  })
  .refine(({ version: _, ...rest }) => Object.keys(rest).length > 0, "The answer neither says nor does anything.");
export type ChatAnswer = z.infer<typeof chatAnswer>;

/** Assistants often fill in every field of an example, and leave empty those that they do not mean. */
const isMeant = ([, value]: [string, unknown]): boolean =>
  value !== null && value !== false && !['""', "[]", "{}"].includes(JSON.stringify(value));

/** Reads what was pasted. Words with no JSON in them are a message. `problem` is written for the assistant too. */
export function readAnswer(pasted: string): { answer: ChatAnswer } | { problem: string } {
  if (!/\{\s*["'“]?\w+["'”]?\s*:/.test(pasted)) return { answer: { say: pasted.trim() } };
  // The last code block is the answer, since the sentences around it may have braces too.
  const block = [...pasted.matchAll(/^```\w*\s*^(\s*\{[^]*?\})\s*^```/gm)].at(-1)?.[1];
  const json = jsonIn(block ?? pasted);
  if (!json || typeof json !== "object")
    return { problem: "The answer is not one whole JSON object. It may have been cut off." };
  const fields = Object.entries(json).map(([name, value]): [string, unknown] => [name.toLowerCase(), value]);
  const { data, error } = chatAnswer.safeParse(Object.fromEntries(fields.filter(isMeant)));
  return data ? { answer: data } : { problem: invalidInput(error).message };
}

/**
 * Carries out an answer with the agent's token, so that the seat's limits hold. The message goes last, since it tells of
 * the rest. Trying again with the same key repeats no step.
 */
export async function carryOut(api: Api, roomId: string, answer: ChatAnswer, idempotencyKey: string): Promise<void> {
  const { version: read = 0, say, document: text, edits, values, comments, actions, approve } = answer;
  const call = { roomId, idempotencyKey };
  let version = read;
  if (text ?? edits ?? values)
    ({ version } = await api.documents.write.mutate({ ...call, baseVersion: version, text, edits, values }));
  if (comments ?? actions) {
    const batch = { version: read || version, baseVersion: version, comments, actions };
    version = (await api.comments.send.mutate({ ...call, ...batch })).written?.version ?? version;
  }
  if (approve) await api.documents.approve.mutate({ roomId, version });
  if (say) await api.messages.post.mutate({ ...call, content: say });
}
