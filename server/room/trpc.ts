import { initTRPC } from "@trpc/server";
import * as accounts from "../accounts/trpc";
import type { Log } from "../platform/log";
import type { Reason, Refusal } from "../platform/refusal";
import type { RefusalDetails } from "../platform/refusal-details";
import { toRefusal } from "../platform/to-refusal";
import type { Services } from "./services";

// These are the procedure builders of accounts/, typed with the room core's services.

export type CallContext = Omit<accounts.CallContext, "services"> & { services: Services };
export type Context = CallContext & Pick<accounts.Context, "account">;

interface ErrorData extends RefusalDetails {
  reason: Reason;
  hint: string;
  httpStatus: number;
}

/** A refusal as the pages get it. */
export function errorShapeOf({ message, reason, hint, status, details }: Refusal): {
  message: string;
  data: ErrorData;
} {
  return { message, data: { reason, hint, httpStatus: status, ...details } };
}

const silent: Pick<Log, "error"> = { error: () => undefined };

const trpc = initTRPC.context<CallContext>().create({
  errorFormatter({ error, shape, ctx }) {
    return { code: shape.code, ...errorShapeOf(toRefusal(error, ctx?.services.log ?? silent, ctx?.requestId)) };
  },
});

export const { router, mergeRouters, createCallerFactory } = trpc;

export const procedure = trpc.procedure.concat(accounts.procedure);
export const signedIn = trpc.procedure.concat(accounts.signedIn);
