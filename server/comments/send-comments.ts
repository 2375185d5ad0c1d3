import { changeDocument, type Guard } from "../documents/signer";
import { readSnapshot } from "../platform/database/database";
import { roomNotFound } from "../room/access/access";
import type { Uses } from "../room/services";
import type { Context } from "../room/trpc";
import { applyComments, type Applied } from "./apply-comments";
import type { ActInput, AddInput, CommentBatch, SendInput } from "./comment.inputs";
import type { BatchReply, CommentReply } from "./comment.types";
import type { PrefixOf } from "./plan-comments";
import { readComments } from "./read-comments";

/** Only accepting writes a version, so nothing else concerns a seat's mandate. */
function guardFor({ actions }: CommentBatch, guard: Guard): Guard {
  return actions?.some(({ action }) => action === "accept") ? guard : (_edit, _signer, change) => change();
}

/** Reads the comments after the commit, so that a retry's receipt need not store their words. */
export async function replyTo(
  { db, rooms }: Uses<"db" | "rooms">,
  roomId: string,
  { ids, written, notice }: Applied,
): Promise<BatchReply> {
  const views = await readSnapshot(db, async (tx) => {
    const room = await rooms.seenBy(tx, roomId);
    return room && readComments(tx, room, { ids });
  });
  if (!views) throw roomNotFound();
  return { comments: views.sort((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id)), written, notice };
}

export async function sendComments(
  context: Context,
  input: SendInput,
  guard: Guard,
  prefixOf?: PrefixOf,
): Promise<BatchReply> {
  const applied = await changeDocument(
    context,
    "comment",
    input,
    guardFor(input, guard),
    async (edit, signer, check) => ({
      ...(await applyComments(edit, signer, input, { check, prefixOf })),
      roomId: edit.draft.room.id,
    }),
  );
  return replyTo(context.services, applied.roomId, applied);
}

/** A call with one comment or action names its fields without a list, and gets that one comment back. */
export const NO_PREFIX: PrefixOf = () => "";

export function onlyCommentOf<Comment, Outcome>({
  comments: [comment],
  ...outcome
}: { comments: Comment[] } & Outcome): Comment & Omit<Outcome, "comments"> {
  if (!comment) throw roomNotFound();
  return { ...comment, ...outcome };
}

export async function addComment(context: Context, input: AddInput, guard: Guard): Promise<CommentReply> {
  const { quote, text, replacement, clause, occurrence, start, ...rest } = input;
  const comments = [{ quote, text, replacement, clause, occurrence, start }];
  return onlyCommentOf(await sendComments(context, { ...rest, comments }, guard, NO_PREFIX));
}

export async function actOnComment(context: Context, input: ActInput, guard: Guard): Promise<CommentReply> {
  const { id, action, text, ...rest } = input;
  return onlyCommentOf(await sendComments(context, { ...rest, actions: [{ id, action, text }] }, guard, NO_PREFIX));
}
