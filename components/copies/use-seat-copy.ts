import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { failureOf } from "@/components/api/failure";
import { createApi } from "@/components/api/trpc";
import type { CopyView } from "@/server/copies/copy.types";

const RETRY_MS = 3_000;

async function findCopy(seatKey: string): Promise<CopyView | null> {
  try {
    return await createApi(seatKey).copies.open.query({});
  } catch (error) {
    if (failureOf(error).reason === "copy_not_found") return null;
    throw error;
  }
}

/** The copy that is kept for a seat whose room is gone, or null if there is none. */
export function useSeatCopy(seatKey: string, enabled: boolean): UseQueryResult<CopyView | null> {
  return useQuery({
    queryKey: ["seat-copy", seatKey],
    queryFn: () => findCopy(seatKey),
    enabled,
    gcTime: 0,
    refetchInterval: ({ state }) => state.status === "error" && RETRY_MS,
  });
}
