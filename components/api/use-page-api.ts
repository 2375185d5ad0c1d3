import type { TRPCLink } from "@trpc/client";
import { tap } from "@trpc/server/observable";
import { useRouter } from "next/navigation";
import { useState } from "react";
import type { AppRouter } from "@/server/router";
import { createApi, type Api } from "./trpc";

/** The client for changing what the server rendered. After each mutation that works, it renders the page anew. */
export function usePageApi(): Api {
  const router = useRouter();
  const refreshPage: TRPCLink<AppRouter> =
    () =>
    ({ op, next }) =>
      op.type === "mutation" ? next(op).pipe(tap({ next: () => router.refresh() })) : next(op);
  return useState(() => createApi(undefined, refreshPage))[0];
}
