import { procedure, router } from "../room/trpc";
import { followScreen, readScreen } from "./follow-screen";
import { followInput, readInput } from "./screen.inputs";

/** What keeps every page of a room up to date. */
export const screenRouter = router({
  follow: procedure.input(followInput).subscription(({ ctx, input, signal }) => followScreen(ctx, input, signal)),

  /** For a page's first HTML, for a hidden tab, and for polling where a proxy holds the stream back. */
  read: procedure.input(readInput).query(({ ctx, input, signal }) => readScreen(ctx, input, signal)),
});
