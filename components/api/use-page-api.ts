import type { TRPCLink } from "@trpc/client";
import { tap } from "@trpc/server/observable";
import { useRouter } from "next/navigation";
import { useState } from "react";
import type { AppRouter } from "@/server/router";
import { createApi, type Api } from "./trpc";

function afterMutation(onSuccess: () => void): TRPCLink<AppRouter> {
  return () =>
    ({ op, next }) =>
      op.type === "mutation" ? next(op).pipe(tap({ next: onSuccess })) : next(op);
}

/** The client for changing what the server rendered. After each mutation that works, it renders the page anew. */
export function usePageApi(): Api {
  const router = useRouter();
  const [api] = useState(() =>
    createApi(
      undefined,
      afterMutation(() => router.refresh()),
    ),
  );
  return api;
}
