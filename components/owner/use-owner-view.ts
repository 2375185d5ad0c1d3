import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { failureOf } from "@/components/api/failure";
import { useTRPC } from "@/components/api/trpc";
import { meansGone } from "@/components/room/room-gone";
import type { OwnerView } from "@/server/owner/owner-view";
import type { RoomRef } from "@/server/room/access/access";
import type { RoomView } from "@/server/room/room.types";

/** The stream says nothing of the owner's own settings. */
const REFRESH_MS = 10_000;

function settingsOf({ status, paused, listed, expiresAt, participants }: RoomView): string {
  return JSON.stringify([status, paused, listed, expiresAt, participants.map(({ active }) => active)]);
}

/** The owner's view, read again whenever the streamed room shows that it has changed. */
export function useOwnerView(
  roomRef: RoomRef,
  initial: OwnerView,
  streamed: RoomView,
): { view: OwnerView; goneReason: string | null } {
  const trpc = useTRPC();
  const { data, error, refetch } = useQuery(
    trpc.owner.get.queryOptions(roomRef, { initialData: initial, refetchInterval: REFRESH_MS, gcTime: 0 }),
  );

  const settings = settingsOf(streamed);
  const seen = useRef(settings);
  useEffect(() => {
    if (seen.current !== settings) void refetch();
    seen.current = settings;
  }, [settings, refetch]);

  const reason = error ? failureOf(error).reason : undefined;
  return { view: data, goneReason: meansGone(reason) ? reason : null };
}
