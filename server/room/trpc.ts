import { initTRPC } from "@trpc/server";
import { authenticate, type Account } from "../accounts/authenticate";
import type { Credentials } from "../platform/credentials";
import type { Log } from "../platform/log";
import type { Peer } from "../platform/peer";
import type { Reason, RefusalDetails } from "../platform/refusal";
import { toRefusal } from "../platform/to-refusal";
import type { Services } from "./services";

/** One call to a procedure, from any door or page. */
export interface CallContext extends Peer, Credentials {
  services: Services;
  /** Adds a `Set-Cookie` header to the reply, where the reply can carry one. */
  setCookie?: (header: string) => void;
}

/** A call whose access token or session cookie, if it has one, has been checked. */
export interface Context extends CallContext {
  account: Account | null;
}

interface ErrorData extends RefusalDetails {
  reason: Reason;
  hint: string;
  httpStatus: number;
}

const silent: Pick<Log, "error"> = { error: () => undefined };

const trpc = initTRPC.context<CallContext>().create({
  errorFormatter({ error, shape, ctx }) {
    const { message, reason, hint, status, details } = toRefusal(error, ctx?.services.log ?? silent, ctx?.requestId);
    const data: ErrorData = { reason, hint, httpStatus: status, ...details };
    return { code: shape.code, message, data };
  },
});

export const { router, createCallerFactory } = trpc;

export const procedure = trpc.procedure.use(async ({ ctx, type, next }) => {
  const { limits } = ctx.services;
  await limits.count(type === "mutation" ? "writes" : "reads", ctx.client);
  const release = limits.holdRequest(ctx.client);
  try {
    return await next({ ctx: { account: await authenticate(ctx) } });
  } finally {
    release();
  }
});
