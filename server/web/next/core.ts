import { TRPCError } from "@trpc/server";
import type { OpenAPIDocument } from "hono-openapi";
import { authActionsFor, authSettingsFor, type AuthActions, type AuthSettings } from "../../accounts/auth-bridge";
import { apiDocument } from "../../doors/doors";
import { credentialsOf } from "../../platform/credentials";
import { isRefusal } from "../../platform/refusal";
import type { Services } from "../../room/services";
import type { CallContext } from "../../room/trpc";
import { createCaller } from "../../router";
import type { RefusalNote } from "../instance";
import { attachedTo } from "./attached-peer";

type HeaderList = [string, string][];
type Callable = (...args: unknown[]) => Promise<unknown>;

/** What pages and next-auth ask of the server. Arguments and results are plain data, so they can cross between threads. */
export interface Core {
  call(headers: HeaderList, path: string[], input: unknown): Promise<{ data: unknown } | { refusal: RefusalNote }>;
  authSettings(headers: HeaderList): Promise<AuthSettings>;
  authAction(headers: HeaderList, action: keyof AuthActions, args: unknown[]): Promise<unknown>;
  apiDocument(headers: HeaderList): Promise<OpenAPIDocument>;
}

export function createCore(services: Services): Core {
  const contextFor = (list: HeaderList): CallContext => {
    const headers = new Headers(list);
    const { peer } = attachedTo(headers, services.config);
    return { services, ...peer, ...credentialsOf((name) => headers.get(name), peer.origin) };
  };
  return {
    async call(headers, path, input) {
      const caller = createCaller(contextFor(headers));
      const procedure = path.reduce<object>((branch, name) => Reflect.get(branch, name) as object, caller) as Callable;
      try {
        return { data: await procedure(input) };
      } catch (error) {
        if (!(error instanceof TRPCError && isRefusal(error.cause))) throw error;
        const { reason, message, hint, details } = error.cause;
        return { refusal: { reason, message, hint, details } };
      }
    },
    authSettings: (headers) => Promise.resolve(authSettingsFor(contextFor(headers))),
    authAction: (headers, action, args) => (authActionsFor(contextFor(headers))[action] as Callable)(...args),
    apiDocument: (headers) => apiDocument(contextFor(headers).origin),
  };
}
