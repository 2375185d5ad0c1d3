import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { use } from "react";
import { SeatToken } from "@/components/api/seat-token";
import { useTRPCClient } from "@/components/api/trpc";
import { useUnlockToken } from "@/components/api/unlock-tokens";
import type { SeatPage } from "@/server/seats/seat.types";
import type { BrowserStanding } from "@/server/signers/signer.types";

function lockNamesOf({ whoSigns, passkeyId, hasAccountLock }: SeatPage): string[] {
  return [whoSigns.own.confirmedEmail, passkeyId, hasAccountLock && "account"].flatMap((lock) => lock || []);
}

export const hasLocks = (page: SeatPage): boolean => !page.isStandIn && lockNamesOf(page).length > 0;

/** What this browser can do at the seat. It is read again whenever a lock changes, or the browser opens one. */
export function useStanding(page: SeatPage, enabled = true): UseQueryResult<BrowserStanding> {
  const { signers } = useTRPCClient();
  const { roomId } = page.room;
  const unlockToken = useUnlockToken(use(SeatToken));
  return useQuery({
    queryKey: ["standing", roomId, lockNamesOf(page), unlockToken],
    queryFn: () => signers.standing.query({ roomId }),
    placeholderData: keepPreviousData,
    enabled,
  });
}

/** Whether this browser has only the link of a locked seat. It is undefined until the server has said. */
export function useIsLocked(page: SeatPage): boolean | undefined {
  const { data } = useStanding(page, hasLocks(page));
  return hasLocks(page) && data?.isLocked;
}

export const needsAddress = ({ room, whoSigns }: SeatPage): boolean =>
  !whoSigns.own.confirmedEmail && (room.require?.includes("email") ?? false);
