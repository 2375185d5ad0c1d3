import { procedure, router } from "../../room/trpc";
import { exportWord } from "./export-word";
import { wordInput } from "./word.inputs";

/** This is merged into the documents' router. */
export const wordRouter = router({
  word: procedure.input(wordInput).query(({ ctx, input }) => exportWord(ctx, input)),
});
