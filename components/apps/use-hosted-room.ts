import { useQuery, useQueryClient } from "@tanstack/react-query";
import { failureOf } from "@/components/api/failure";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import type { HostedMessage, HostedRoomView } from "@/server/apps/hosted.types";

const WAIT_SECONDS = 50;
const AGAIN_MS = 50;
const RETRY_MS = 3000;

export interface RoomAddress {
  appId: string;
  id: string;
}

interface Followed {
  messages: HostedMessage[];
  isQuiet: boolean;
}

export const hasEnded = ({ status }: HostedRoomView): boolean => status === "agreed" || status === "closed";

/** Long-polls what one side may read. Every change of status writes a message, so each one reloads the room. */
function useSide(
  address: RoomAddress,
  room: HostedRoomView,
  position: number,
): { messages: HostedMessage[]; error: unknown } {
  const [trpc, { hosted }, queries] = [useTRPC(), useTRPCClient(), useQueryClient()];
  const side = room.sides[position]?.ref;
  const queryKey = ["hosted messages", address, side];
  const { data, error } = useQuery<Followed>({
    queryKey,
    async queryFn({ signal }) {
      const known = queries.getQueryData<Followed>(queryKey)?.messages ?? [];
      const input = { ...address, side, after: known.at(-1)?.created_at, wait: WAIT_SECONDS };
      const { messages } = await hosted.messages.query(input, { signal });
      void queries.invalidateQueries({ queryKey: trpc.hosted.get.queryKey(address) });
      return { messages: [...known, ...messages], isQuiet: messages.length === 0 };
    },
    refetchInterval({ state }) {
      if (state.error) return failureOf(state.error).reason?.endsWith("_not_found") ? false : RETRY_MS;
      return hasEnded(room) && state.data?.isQuiet ? false : AGAIN_MS;
    },
  });
  return { messages: data?.messages ?? [], error };
}

/** The room as it is now, and what each side may read of it. */
export function useHostedRoom(
  address: RoomAddress,
  initialData: HostedRoomView,
): { room: HostedRoomView; seenBy: HostedMessage[][]; error: unknown } {
  const { data: room } = useQuery(useTRPC().hosted.get.queryOptions(address, { initialData }));
  const [first, second] = [useSide(address, room, 0), useSide(address, room, 1)];
  return { room, seenBy: [first.messages, second.messages], error: first.error ?? second.error };
}
