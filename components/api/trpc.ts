import { createTRPCClient, httpLink, type TRPCClient, type TRPCLink } from "@trpc/client";
import { tap } from "@trpc/server/observable";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import { restPressedControl } from "@/components/ui/double-click";
import type { AppRouter } from "@/server/router";
import { keepUnlockToken, unlockTokenOf } from "./unlock-tokens";

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

export type Api = TRPCClient<AppRouter>;

const PATIENCE_MS = 20_000;

/** No call hangs for good. One that may take longer, such as a wait, brings a signal of its own. */
const inTime: TRPCLink<AppRouter> =
  () =>
  ({ op, next }) =>
    next({ ...op, signal: op.signal ?? AbortSignal.timeout(PATIENCE_MS) });

/** A click that has changed something must not be repeated by accident. One whose call failed may be. */
const onceAClick: TRPCLink<AppRouter> =
  () =>
  ({ op, next }) =>
    op.type === "mutation" ? next(op).pipe(tap({ error: restPressedControl() })) : next(op);

/** A token goes in a header, which keeps it out of addresses and so out of logs. `Authorization` is left to any proxy. */
export function headersFor(token?: string): Record<string, string> {
  if (!token) return {};
  const unlockToken = unlockTokenOf(token);
  return { "X-Parlour-Token": token, ...(unlockToken && { "X-Parlour-Unlock": unlockToken }) };
}

/** Any reply to a seat's page may hold an `unlockToken`, which the page's later calls then carry. */
const keepsUnlockToken =
  (seatKey?: string): TRPCLink<AppRouter> =>
  () =>
  ({ op, next }) =>
    next(op).pipe(
      tap({
        next({ result }) {
          const { unlockToken } = (result.data ?? {}) as { unlockToken?: string };
          if (seatKey && unlockToken) keepUnlockToken(seatKey, unlockToken);
        },
      }),
    );

export function createApi(token?: string, ...links: TRPCLink<AppRouter>[]): Api {
  const headers = (): Record<string, string> => headersFor(token);
  // No batching: a long-poll would hold up every call that shared its request.
  return createTRPCClient<AppRouter>({
    links: [inTime, onceAClick, keepsUnlockToken(token), ...links, httpLink({ url: "/api/trpc", headers })],
  });
}
