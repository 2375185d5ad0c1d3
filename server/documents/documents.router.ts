import { procedure, router } from "../room/trpc";
import { publicKeys } from "./signing-keys";

/**
 * The procedures that read are in copies/, because they fall back to a party's copy when the room refuses. Those that
 * write and approve are in agents/, which holds them to the seat's mandate.
 */
export const documentsRouter = router({
  publicKeys: procedure.query(({ ctx }) => publicKeys(ctx.services)),
});
