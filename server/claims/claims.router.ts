import { procedure, router } from "../room/trpc";
import { claimRoom } from "./claim-room";
import { claimInput } from "./claim.types";
import { listGuestRooms } from "./guest-rooms";

export const claimsRouter = router({
  claim: procedure.input(claimInput).mutation(({ ctx, input }) => claimRoom(ctx, input)),

  /** The unclaimed rooms that were made in this browser, newest first. */
  guestRooms: procedure.query(async ({ ctx }) => ({ rooms: await listGuestRooms(ctx) })),
});
