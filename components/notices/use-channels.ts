import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import type { Channels } from "@/server/notices/notice.types";

const WHILE_SENDING_MS = 1500;

export function useChannels(roomId: string): UseQueryResult<Channels, unknown> {
  return useQuery({
    ...useTRPC().notices.list.queryOptions({ roomId }),
    refetchInterval: ({ state }) =>
      state.data?.channels.some(({ isSending }) => isSending) ? WHILE_SENDING_MS : false,
  });
}

/** Every change to a channel returns the whole list. The returned function puts that list in the cache. */
export function useShowChannels(roomId: string): (channels: Channels) => void {
  const queries = useQueryClient();
  const key = useTRPC().notices.list.queryKey({ roomId });
  return (channels) => void queries.setQueryData(key, channels);
}
