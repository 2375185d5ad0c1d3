import { planBatch } from "../../comments/apply-comments";
import type { CommentAction, CommentBatch, NewComment } from "../../comments/comment.inputs";
import { isRefusal } from "../../platform/refusal";
import type { Edit } from "../../room/changes/change-room";
import { seatWithId } from "../../room/room-state";
import type { Move } from "../model/move";
import type { VoiceContext } from "../voice-context";
import { HOSTED_IN_A_ROW } from "./comment-context";

/** A move's comments as any party would send them. */
export interface CommentsToPlay {
  batch: CommentBatch;
  /** What the move itself says in them, and the other parties' words that it takes into the document. */
  said: string[];
  accepted: string[];
  /** The position in the move of each new comment and of each action, to name one that is refused. */
  positions: Record<"comments" | "actions", number[]>;
}

/** `problem` is written for the model. */
export function commentsToPlay(
  { kind, comments: given = [] }: Move,
  { document, comments: known }: VoiceContext,
): CommentsToPlay | { problem: string } {
  if (!document) return { problem: "There is no document to comment on yet." };
  const batch = { version: document.version, comments: [] as NewComment[], actions: [] as CommentAction[] };
  const play: CommentsToPlay = { batch, said: [], accepted: [], positions: { comments: [], actions: [] } };
  for (const [index, { action, id, clause, quote, replacement, text }] of given.entries()) {
    const problem = (field: string, cause: string): { problem: string } => ({
      problem: `\`comments.${index}.${field}\` ${cause}.`,
    });
    play.said.push(text);
    if (action === "comment" || action === "suggest") {
      if (!quote.trim()) return problem("quote", "must hold the words that you mean");
      const suggests = action === "suggest" || replacement !== "";
      batch.comments.push({ quote, clause: clause.trim(), text, replacement: suggests ? replacement : undefined });
      play.positions.comments.push(index);
      play.said.push(replacement);
      continue;
    }
    const comment = known.find(({ shown }) => shown.id === id);
    if (!comment) return problem("id", "names none of the room's comments");
    if (action === "reply" && !comment.shown.may_reply)
      return problem("id", `has had ${HOSTED_IN_A_ROW} entries by agents in a row. Decide it, ask your side or pass`);
    if (action === "accept" && kind !== "comment") return problem("action", "may be accept only in the move comment");
    if (action === "accept") play.accepted.push(comment.shown.replacement ?? "");
    batch.actions.push({ id: comment.storedId, action, text });
    play.positions.actions.push(index);
  }
  return play;
}

/**
 * Returns why the room would refuse the comments, if it would. The model is told and tries again. The reason may quote
 * the model, so it must never become the public reason for which an agent is stuck.
 */
export async function refusalOf(edit: Edit, seatId: string, play: CommentsToPlay): Promise<string | undefined> {
  const signer = { seat: seatWithId(edit.draft.room, seatId), credential: "hosted_voice" } as const;
  try {
    await planBatch(edit, signer, play.batch, (list, index) => `comments.${play.positions[list][index]}.`);
    return undefined;
  } catch (error) {
    if (isRefusal(error)) return error.message;
    throw error;
  }
}
