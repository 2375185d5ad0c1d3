import { useMutation, useQueryClient, type UseMutationResult } from "@tanstack/react-query";
import type { TRPCClient } from "@trpc/client";
import { createContext, use } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import type { OwnerView } from "@/server/owner/owner-view";
import type { RoomRef } from "@/server/room/access/access";
import type { MessageView } from "@/server/room/log/message.types";
import type { AppRouter } from "@/server/router";

export interface LoadedOwnedRoom {
  view: OwnerView;
  lines: MessageView[];
}

/** What every tab of the owner's page works with. */
export interface OwnedRoom {
  /** Goes whole into every call. It has no token where a session proves the owner. */
  roomRef: RoomRef;
  /** The URL that the owner's HTTP calls are relative to. */
  httpBase: string;
  view: OwnerView;
  onDeleted: () => void;
}

export const OwnedRoomContext = createContext<OwnedRoom | null>(null);

export function useOwnedRoom(): OwnedRoom {
  const owned = use(OwnedRoomContext);
  if (!owned) throw new Error("useOwnedRoom needs an OwnerPage above it.");
  return owned;
}

/** A change to the room. It stays pending until the page shows what it did. */
export function useOwnerAction<Result, Input = void>(
  act: (api: TRPCClient<AppRouter>, roomRef: RoomRef, input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  const { roomRef } = useOwnedRoom();
  const api = useTRPCClient();
  const trpc = useTRPC();
  const queries = useQueryClient();
  return useMutation({
    // One at a time, so that a switch flipped twice ends where it was left.
    scope: { id: roomRef.roomId },
    mutationFn: (input: Input) => act(api, roomRef, input),
    onSuccess: () =>
      Promise.all([
        queries.invalidateQueries(trpc.owner.get.queryFilter(roomRef)),
        queries.invalidateQueries(trpc.rooms.roster.pathFilter()),
      ]),
  });
}
