import { useQueryClient, type UseMutationResult } from "@tanstack/react-query";
import { useTRPC, type useTRPCClient } from "@/components/api/trpc";
import { useOwnerAction } from "@/components/owner/owned-room";
import type { RoomRef } from "@/server/room/access/access";

type Webhooks = ReturnType<typeof useTRPCClient>["webhooks"];

/** A change to the room's webhooks, as its owner. It stays pending until the list shows what it did. */
export function useWebhookAction<Result, Input = void>(
  act: (webhooks: Webhooks, ref: RoomRef, input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  const trpc = useTRPC();
  const queries = useQueryClient();
  return useOwnerAction(async (api, roomRef, input: Input) => {
    const result = await act(api.webhooks, { ...roomRef, asOwner: true }, input);
    await queries.invalidateQueries(trpc.webhooks.list.queryFilter());
    return result;
  });
}
