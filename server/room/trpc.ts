import { initTRPC } from "@trpc/server";
import * as accounts from "../accounts/trpc";
import type { Log } from "../platform/log";
import type { Reason, RefusalDetails } from "../platform/refusal";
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

const silent: Pick<Log, "error"> = { error: () => undefined };

const trpc = initTRPC.context<CallContext>().create({
  errorFormatter({ error, shape, ctx }) {
    const { message, reason, hint, status, details } = toRefusal(error, ctx?.services.log ?? silent, ctx?.requestId);
    const data: ErrorData = { reason, hint, httpStatus: status, ...details };
    return { code: shape.code, message, data };
  },
});

export const { router, mergeRouters, createCallerFactory } = trpc;

export const procedure = trpc.procedure.concat(accounts.procedure);
export const signedIn = trpc.procedure.concat(accounts.signedIn);
