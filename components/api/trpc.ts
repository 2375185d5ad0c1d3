import { createTRPCClient, httpLink, type TRPCClient } from "@trpc/client";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import type { AppRouter } from "@/server/router";

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

export type Api = TRPCClient<AppRouter>;

/** A token goes in a header, which keeps it out of addresses and so out of logs. */
export function createApi(token?: string): Api {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  // No batching: a long-poll would hold up every call that shared its request.
  return createTRPCClient<AppRouter>({ links: [httpLink({ url: "/api/trpc", headers })] });
}
