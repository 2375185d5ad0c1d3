import { roomRef } from "../room/room.inputs";
import { procedure, router } from "../room/trpc";
import { passkeyInput } from "./key.inputs";
import { addPasskey, passkeyOptions, removeSeatsKey } from "./passkeys";

/** What a seat's person does with its key. An agent gives its own at the join, or with `seats.update`. */
export const keysRouter = router({
  passkeyOptions: procedure.input(roomRef).query(({ ctx, input }) => passkeyOptions(ctx, input)),

  addPasskey: procedure.input(passkeyInput).mutation(({ ctx, input }) => addPasskey(ctx, input)),

  remove: procedure.input(roomRef).mutation(({ ctx, input }) => removeSeatsKey(ctx, input)),
});
