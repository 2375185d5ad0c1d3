import { z } from "zod";
import { inboxInput } from "../inbox/inbox.inputs";
import { readInbox } from "../inbox/read-inbox";
import { watchRoom } from "../live/watch-room";
import { roomRef } from "../room.inputs";
import { procedure, router } from "../trpc";
import { findBacklog } from "./backlog";
import { findMessage } from "./find-message";
import { messageViewOf } from "./line";
import { backlogInput, pageInput, postInput, readLogInput, watchInput } from "./message.inputs";
import type { MessagePage } from "./message.types";
import { postMessage } from "./post-message";
import { readLog, type LogPage } from "./read-log";

const DEFAULT_LINES = 100;

export const messagesRouter = router({
  post: procedure.input(postInput).mutation(({ ctx, input, signal }) => postMessage(ctx, input, signal)),

  /** Lines with all their fields, under every way of paging. */
  readLog: procedure.input(readLogInput).query(({ ctx, input, signal }) => readLog(ctx, input, signal)),

  /** The short form of `readLog`, for the conference door and the pages. */
  read: procedure
    .input(pageInput)
    .query(async ({ ctx, input, signal }): Promise<MessagePage & Pick<LogPage, "rest">> => {
      const limit = input.limit ?? input.last ?? DEFAULT_LINES;
      const { room, lines, rest, nextSince, through, timedOut, corner, coordination } = await readLog(
        ctx,
        { ...input, limit },
        signal,
      );
      return {
        roomId: room.roomId,
        roomStatus: room.status,
        messages: lines.map(messageViewOf),
        rest,
        nextSince,
        hasMore: nextSince < through,
        latestSeq: room.latestSeq,
        timedOut,
        corner,
        coordination,
      };
    }),

  inbox: procedure.input(inboxInput).query(({ ctx, input, signal }) => readInbox(ctx, input, signal)),

  backlog: procedure.input(backlogInput).query(({ ctx, input }) => findBacklog(ctx, input)),

  find: procedure.input(roomRef.extend({ messageId: z.string() })).query(({ ctx, input }) => findMessage(ctx, input)),

  watch: procedure.input(watchInput).subscription(({ ctx, input, signal }) => watchRoom(ctx, input, signal)),
});
