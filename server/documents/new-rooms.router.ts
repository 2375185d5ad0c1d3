import { createLinkRoom } from "../room/changes/create-link-room";
import { createSeatedRoom } from "../room/changes/create-room";
import { createLinkRoomInput } from "../room/log/message.inputs";
import { createRoomInput } from "../room/room.inputs";
import { procedure, router } from "../room/trpc";
import { openingWith } from "./opening-text";

/** This is merged into the rooms' router. It is here because a new room may have a document, which the core does not know. */
export const newRoomsRouter = router({
  create: procedure
    .input(createRoomInput)
    .mutation(({ ctx, input }) => createSeatedRoom(ctx, input, openingWith(input.document))),

  createLink: procedure
    .input(createLinkRoomInput)
    .mutation(({ ctx, input }) => createLinkRoom(ctx, input, openingWith(input.document))),
});
