import type { z } from "zod";
import { applyComments } from "../../comments/apply-comments";
import type { CommentsQuery } from "../../comments/comment.inputs";
import type { CommentView } from "../../comments/comment.types";
import type { PrefixOf } from "../../comments/plan-comments";
import { commentListOf } from "../../comments/read-comments";
import { NO_PREFIX, onlyCommentOf, replyTo } from "../../comments/send-comments";
import { snakeCommentOf, snakeOutcomeOf, type snakeBatch } from "../../comments/snake-case";
import { readSnapshot } from "../../platform/database/database";
import type { AsApp } from "../app-access";
import type { AppBatchReply, AppComment, AppCommentList, AppCommentReply } from "../comment.types";
import type { SideRef } from "../hosted-requests.types";
import { refuseIfEnded, signerFor } from "./act-for-side";
import { changeHostedRoom } from "./change-hosted-room";
import { findHostedRoom, refOf, type AppRoom } from "./hosted-room";
import { appRoomIn } from "./read-record";

type SideBatch = SideRef & z.infer<typeof snakeBatch>;

function appCommentOf(room: AppRoom, comment: CommentView): AppComment {
  const byRef = <Said extends { author_id: string }>({ author_id: id, ...said }: Said) => ({
    ...said,
    from: refOf(room, id) ?? "",
  });
  const { replies, ...rest } = snakeCommentOf(comment);
  return { ...byRef(rest), replies: replies.map(byRef) };
}

export function listAppComments(
  context: AsApp,
  { id, status, version }: CommentsQuery & { id: string },
): Promise<AppCommentList> {
  return readSnapshot(context.services.db, async (tx) => {
    const [room, hosted] = await appRoomIn(context, tx, id);
    const list = await commentListOf(tx, room, { status, version });
    const comments = list.comments.map((comment) => appCommentOf(hosted, comment));
    return { comments, version: list.version, open_comments: list.openComments };
  });
}

/** The app acts as the side's person, so the side's mandate does not stop it. */
export async function sendForSide(context: AsApp, request: SideBatch, prefixOf?: PrefixOf): Promise<AppBatchReply> {
  const { services, app } = context;
  const applied = await changeHostedRoom(context, "comment", request, (edit, room) => {
    const signer = signerFor(context, edit, room, request.ref);
    refuseIfEnded(room);
    return applyComments(edit, signer, { ...request, baseVersion: request.base_version }, { prefixOf });
  });
  const room = await findHostedRoom(services.db.prisma, app, request.id);
  const { comments, ...outcome } = await replyTo(services, room.roomId, applied);
  return { comments: comments.map((comment) => appCommentOf(room, comment)), ...snakeOutcomeOf(outcome) };
}

export async function sendOneForSide(context: AsApp, request: SideBatch): Promise<AppCommentReply> {
  return onlyCommentOf(await sendForSide(context, request, NO_PREFIX));
}
