import { z } from "zod";
import { windowDays } from "../retention/retention.types";
import { setWindow, switchExpiry } from "../retention/window";
import { visitorOf } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { refuseListing } from "../room/access/openness";
import { closeRoom } from "../room/changes/close-room";
import { roomRef } from "../room/room.inputs";
import { procedure, router } from "../room/trpc";
import { deleteRoom } from "./delete-room";
import { freeName, reissueToken } from "./manage-participants";
import { manageRoom } from "./manage-room";
import { ownerViewOf } from "./owner-view";
import { reopenRequest } from "./owner.inputs";
import { setPaused } from "./pause-room";
import { reopenSeats } from "./reopen-seats";
import { switchGetPost } from "./switch-get-post";

const participantRef = roomRef.extend({ participant: z.string() });

/** What only a room's owner may do. The owner speaks through `messages.post`, with `asOwner`. */
export const ownerRouter = router({
  get: procedure.input(roomRef).query(async ({ ctx, input }) => {
    return ownerViewOf(ctx, await openRoom(ctx.services, visitorOf(ctx, input), "manage"));
  }),

  setListed: procedure.input(roomRef.extend({ listed: z.boolean() })).mutation(({ ctx, input }) =>
    manageRoom(ctx, input, ({ draft }) => {
      if (input.listed) refuseListing(draft.room);
      draft.update(input.listed ? { lobbyAt: draft.room.lastActivityAt, wasListed: true } : { lobbyAt: null });
    }),
  ),

  setPaused: procedure
    .input(roomRef.extend({ paused: z.boolean() }))
    .mutation(({ ctx, input }) => manageRoom(ctx, input, ({ draft }) => setPaused(draft, input.paused))),

  setExpiry: procedure
    .input(roomRef.extend({ enabled: z.boolean() }))
    .mutation(({ ctx, input }) => manageRoom(ctx, input, (change) => switchExpiry(change, input.enabled))),

  setWindow: procedure
    .input(roomRef.extend({ days: windowDays }))
    .mutation(({ ctx, input }) => manageRoom(ctx, input, (change) => setWindow(change, input.days))),

  setGetPost: procedure
    .input(roomRef.extend({ action: z.enum(["enable", "disable", "rotate"]) }))
    .mutation(({ ctx, input }) => switchGetPost(ctx, input)),

  freeName: procedure.input(participantRef).mutation(({ ctx, input }) => freeName(ctx, input)),

  reissueToken: procedure.input(participantRef).mutation(({ ctx, input }) => reissueToken(ctx, input)),

  reopenSeats: procedure
    .input(roomRef.extend(reopenRequest.shape))
    .mutation(({ ctx, input }) => reopenSeats(ctx, input)),

  close: procedure.input(roomRef).mutation(({ ctx, input }) =>
    manageRoom(ctx, input, ({ draft }) => {
      if (!draft.room.closedAt) closeRoom(draft, "owner");
    }),
  ),

  delete: procedure.input(roomRef).mutation(({ ctx, input }) => deleteRoom(ctx, input)),
});
