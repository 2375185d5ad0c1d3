import { procedure, router } from "../room/trpc";
import { extendRetention } from "./extend-retention";
import { readRetentionHistory } from "./retention-history";
import { extendInput, historyInput } from "./retention.types";

export const retentionRouter = router({
  extend: procedure.input(extendInput).mutation(({ ctx, input }) => extendRetention(ctx, input)),

  history: procedure.input(historyInput).query(({ ctx, input }) => readRetentionHistory(ctx, input)),
});
