import { initTRPC } from "@trpc/server";
import type { Credentials } from "../platform/credentials";
import type { Peer } from "../platform/peer";
import type { Platform } from "../platform/platform";
import { Refusal } from "../platform/refusal";
import { authenticate, type Account } from "./authenticate";
import { writeOf } from "./meter-call";
import { requireAccount } from "./organizations/permissions";

/** One call to a procedure, from any door or page. */
export interface CallContext extends Peer, Credentials {
  services: Platform;
  /** Adds a `Set-Cookie` header to the reply, where the reply can carry one. */
  setCookie?: (header: string) => void;
  /** True if the door already counts this open request, so that a feed does not count it again. */
  isCounted?: boolean;
  account?: Account | null;
}

/** A call whose access token or session cookie, if it has one, has been checked. */
export interface Context extends CallContext {
  account: Account | null;
}

const trpc = initTRPC.context<CallContext>().create();

export const { router } = trpc;

export const procedure = trpc.procedure.use(async ({ ctx, type, path, getRawInput, next }) => {
  const { limits, storage } = ctx.services;
  await limits.count(type === "mutation" ? "writes" : "reads", ctx.client);
  const release = limits.holdRequest(ctx.client);
  try {
    // tRPC is slow to copy a context. Each call has one of its own, so it is changed in place.
    ctx.account = await authenticate(ctx);
    const write = storage.isOn && type === "mutation" && (await writeOf(path, ctx.client, getRawInput));
    const takeBack = write && storage.take(write);
    if (write) ctx.services = { ...ctx.services, writer: ctx.client };
    const result = await next<Pick<Context, "account">>({});
    if (takeBack && !result.ok) takeBack();
    return result;
  } finally {
    release();
  }
});

/** For what only a person in a browser may do: no scope lets a token change an account or an organization. */
export const signedIn = procedure.use(({ ctx, next }) => {
  const account = requireAccount(ctx.account);
  if (account.credential.kind === "token") throw new Refusal("sign_in_required", "An access token cannot do this.");
  return next({ ctx: { account } });
});
