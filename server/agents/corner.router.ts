import { procedure, router } from "../room/trpc";
import { cornerInput, readCornerInput, tellInput } from "./corner.types";
import { askPerson, readCorner, tellAgent } from "./use-corner";

export const cornerRouter = router({
  read: procedure.input(readCornerInput).query(({ ctx, input, signal }) => readCorner(ctx, input, signal)),

  /** The agent calls this with the seat's token. */
  ask: procedure.input(cornerInput).mutation(({ ctx, input, signal }) => askPerson(ctx, input, signal)),

  /** The person calls this with the key of the seat's page. */
  tell: procedure.input(tellInput).mutation(({ ctx, input }) => tellAgent(ctx, input)),
});
