import { z } from "zod";
import { roomRef } from "../room/room.inputs";
import { procedure, router } from "../room/trpc";
import { seatInvitationInput } from "./invitation.inputs";
import { manageRoom } from "./manage-room";
import { replaceWatchLink, setMembersOnly } from "./room-access";
import { inviteToSeat, listSeatInvitations, readSeatOffer, withdrawSeatInvitation } from "./seat-invitations";

/** The procedures with which the owner controls who gets in. */
export const accessRouter = router({
  setAccess: procedure
    .input(roomRef.extend({ membersOnly: z.boolean() }))
    .mutation(({ ctx, input }) =>
      manageRoom(ctx, input, (change) => setMembersOnly(change, change.access.member, input.membersOnly)),
    ),

  replaceWatchLink: procedure.input(roomRef).mutation(({ ctx, input }) => manageRoom(ctx, input, replaceWatchLink)),

  invitations: router({
    list: procedure.input(roomRef).query(({ ctx, input }) => listSeatInvitations(ctx, input)),
    create: procedure.input(seatInvitationInput).mutation(({ ctx, input }) => inviteToSeat(ctx, input)),
    withdraw: procedure
      .input(roomRef.extend({ invitationId: z.string() }))
      .mutation(({ ctx, input }) => withdrawSeatInvitation(ctx, input)),
    /** The invitation's holder calls this. Having the link is enough, so no sign-in is needed. */
    offer: procedure
      .input(z.object({ roomId: z.string(), invitation: z.string() }))
      .query(({ ctx, input }) => readSeatOffer(ctx, input)),
  }),
});
