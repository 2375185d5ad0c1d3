"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { failureOf } from "./failure";
import { createApi, TRPCProvider } from "./trpc";

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // A refusal would only be repeated, so only calls that got no answer are tried again.
      queries: { staleTime: 2_000, retry: (failures, error) => failures < 2 && !failureOf(error).reason },
      // Offline, a form should say so at once and not send later by surprise.
      mutations: { networkMode: "always" },
    },
  });
}

/** With a `token`, every call inside it carries that, and has a cache of its own. It is read once. */
export function ApiProvider({ token, children }: { token?: string; children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient);
  const [trpcClient] = useState(() => createApi(token));
  return (
    <QueryClientProvider client={queryClient}>
      <TRPCProvider trpcClient={trpcClient} queryClient={queryClient}>
        {children}
      </TRPCProvider>
    </QueryClientProvider>
  );
}
