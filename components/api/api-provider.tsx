"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { failureOf, hasTimedOut } from "./failure";
import { SeatToken } from "./seat-token";
import { createApi, TRPCProvider } from "./trpc";

/** Only lost calls are retried. A refusal would come again, and after a timeout the reader has waited enough. */
function isWorthRetrying(failures: number, error: unknown): boolean {
  return failures < 2 && navigator.onLine && !failureOf(error).reason && !hasTimedOut(error);
}

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // Offline, a page should say so at once, and a form should not send later by surprise.
      queries: { staleTime: 2_000, networkMode: "always", refetchOnReconnect: true, retry: isWorthRetrying },
      mutations: { networkMode: "always" },
    },
  });
}

/** Provides the tRPC client and a query cache of its own. Every call carries `token`, which is read only once. */
export function ApiProvider({ token, children }: { token?: string; children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient);
  const [trpcClient] = useState(() => createApi(token));
  return (
    <QueryClientProvider client={queryClient}>
      <TRPCProvider trpcClient={trpcClient} queryClient={queryClient}>
        <SeatToken value={token}>{children}</SeatToken>
      </TRPCProvider>
    </QueryClientProvider>
  );
}
