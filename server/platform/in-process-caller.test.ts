import { initTRPC, TRPCError } from "@trpc/server";
import { expect, test } from "vitest";
import { z } from "zod";
import { callerClassOf } from "./in-process-caller";

// The caller leans on tRPC's inner form, so these fail if a new version changes that.

const { router, procedure } = initTRPC.context().meta().create();
const guarded = procedure.meta({ kind: "guarded" }).use(async ({ ctx, next, path, type, meta, getRawInput }) => {
  if (!ctx.name) throw new TRPCError({ code: "UNAUTHORIZED" });
  return next({ ctx: { seen: { path, type, meta, raw: await getRawInput() } } });
});
const app = router({
  rooms: router({
    echo: guarded
      .input(z.object({ text: z.string().trim() }))
      .input(z.object({ times: z.number().default(2) }))
      .mutation(({ ctx, input, signal }) => ({ ctx, input, isOver: signal.aborted })),
    strict: procedure.output(z.object({ kept: z.number() })).query(() => ({ kept: 1, secret: 2 })),
    broken: procedure.query(() => Promise.reject(new RangeError("Too far"))),
  }),
});
const Caller = callerClassOf(app._def.record);

test.each([
  ["echo", { name: "A" }, { text: " Hi " }, "value"],
  ["echo", { name: "A" }, { text: 1 }, "BAD_REQUEST"],
  ["echo", {}, { text: "Hi" }, "UNAUTHORIZED"],
  ["strict", {}, undefined, "value"],
  ["broken", {}, undefined, "INTERNAL_SERVER_ERROR"],
])("%s with %j and %j ends as it does with tRPC's own caller", async (name, ctx, input, kind) => {
  const signal = AbortSignal.abort();
  const outcomeWith = (caller) =>
    caller.rooms[name](input).then(
      (value) => ({ kind: "value", value }),
      ({ code, message, cause }) => ({ kind: code, message, cause: cause?.name }),
    );
  const ours = await outcomeWith(new Caller({ ctx, signal }));
  expect(ours).toEqual(await outcomeWith(app.createCaller(ctx, { signal })));
  expect(ours.kind).toBe(kind);
});
