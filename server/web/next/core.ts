import type { MessagePort } from "node:worker_threads";
import { TRPCError } from "@trpc/server";
import type { OpenAPIDocument } from "hono-openapi";
import { authActionsFor, authSettingsFor, type AuthActions, type AuthSettings } from "../../accounts/auth-bridge";
import { apiDocument } from "../../doors/doors";
import { isRefusal } from "../../platform/refusal";
import type { Services } from "../../room/services";
import type { CallContext } from "../../room/trpc";
import { createCaller } from "../../router";
import type { RefusalNote } from "../instance";
import { listenersOf, type Api } from "../listeners";
import { contextOf } from "../serve-trpc";
import { attachedPeer } from "./attached-peer";
import { portServer } from "./port-socket";

type HeaderList = [string, string][];
type Callable = (...args: unknown[]) => Promise<unknown>;

/** What the main thread does for Next's. Every argument and result is copied between them. */
export interface Core {
  /** Takes a connection that carries one call. */
  connect(api: Api, port: MessagePort): void;
  call(headers: HeaderList, path: string[], input: unknown): Promise<{ data: unknown } | { refusal: RefusalNote }>;
  authSettings(headers: HeaderList): AuthSettings;
  authAction(headers: HeaderList, action: keyof AuthActions, args: unknown[]): Promise<unknown>;
  apiDocument(headers: HeaderList): Promise<OpenAPIDocument>;
}

export function createCore(services: Services): Core {
  const listenerOf = listenersOf(services, (_, { headers }) => attachedPeer(headers));
  const servers: Partial<Record<Api, (port: MessagePort) => void>> = {};
  const contextFor = (list: HeaderList): CallContext => {
    const headers = new Headers(list);
    return contextOf(services, attachedPeer(headers), headers);
  };
  return {
    connect: (api, port) => (servers[api] ??= portServer(listenerOf(api)))(port),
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
    authSettings: (headers) => authSettingsFor(contextFor(headers)),
    authAction: (headers, action, args) => (authActionsFor(contextFor(headers))[action] as Callable)(...args),
    apiDocument: (headers) => apiDocument(contextFor(headers).origin),
  };
}
