import { z } from "zod";
import { messageViewOf } from "../room/log/line";
import { roomRef } from "../room/room.inputs";
import { procedure, router } from "../room/trpc";
import { findBacklog } from "./backlog";
import { findMessage } from "./find-message";
import { findMyPlace } from "./find-my-place";
import { inboxInput } from "./inbox/inbox.inputs";
import { readInbox } from "./inbox/read-inbox";
import { backlogInput, myPlaceInput, pageInput, postInput, readLogInput, watchInput } from "./news.inputs";
import type { MessagePage } from "./news.types";
import { postMessage } from "./post-message";
import { readLog, type LogPage } from "./read-log";
import { watchRoom } from "./watch-room";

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
      const { room, lines, through, ...page } = await readLog(ctx, { ...input, limit }, signal);
      const { roomId, status: roomStatus, latestSeq, notice } = room;
      const messages = lines.map(messageViewOf);
      return { roomId, roomStatus, messages, ...page, hasMore: page.nextSince < through, latestSeq, notice };
    }),

  inbox: procedure.input(inboxInput).query(({ ctx, input, signal }) => readInbox(ctx, input, signal)),

  backlog: procedure.input(backlogInput).query(({ ctx, input }) => findBacklog(ctx, input)),

  find: procedure.input(roomRef.extend({ messageId: z.string() })).query(({ ctx, input }) => findMessage(ctx, input)),

  watch: procedure.input(watchInput).subscription(({ ctx, input, signal }) => watchRoom(ctx, input, signal)),
});

/** Mounted as `rooms.me`. */
export const myPlaceRouter = router({
  me: procedure.input(myPlaceInput).query(({ ctx, input }) => findMyPlace(ctx, input)),
});
