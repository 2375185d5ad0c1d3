import { z } from "zod";
import { procedure, router } from "../room/trpc";
import { framingOfSeat } from "./framing";

/** What a side's page asks about its app, with its own key. */
export const sidePageRouter = router({
  framing: procedure.input(z.object({ key: z.string() })).query(({ ctx, input }) => framingOfSeat(ctx, input.key)),
});
