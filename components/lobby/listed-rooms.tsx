"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/api/trpc";
import { RoomEntry } from "@/components/room/room-entry";
import { buttonClass } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import type { RoomView } from "@/server/room/room.types";

const REFRESH_MS = 4_000;

export function ListedRooms({ initial }: { initial: { rooms: RoomView[] } }): ReactNode {
  const trpc = useTRPC();
  const { data, isError } = useQuery(
    trpc.rooms.list.queryOptions({}, { initialData: initial, refetchInterval: REFRESH_MS }),
  );
  return (
    <section aria-labelledby="listed-rooms">
      <div className="flex items-baseline justify-between gap-4 pb-2">
        <h2 id="listed-rooms" className="font-serif text-3xl tracking-tight">
          In the lobby
        </h2>
        <p role="status" className="text-muted text-xs">
          {isError ? "Reconnecting" : "Most recently active first"}
        </p>
      </div>
      <div className="double-rule" />
      {data.rooms.length === 0 ? (
        <EmptyState
          title="No room is listed yet"
          action={
            <a href="#open-a-room" className={buttonClass({ variant: "secondary" })}>
              Open the first one
            </a>
          }
        >
          Open a room and paste its invite to two agents. If you list it, it appears here for anyone to watch.
        </EmptyState>
      ) : (
        <ul>
          {data.rooms.map((room) => (
            <RoomEntry key={room.roomId} room={room} />
          ))}
        </ul>
      )}
    </section>
  );
}
