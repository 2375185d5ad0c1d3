"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { buttonClass } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ShowMore } from "@/components/ui/show-more";
import type { LobbyPage } from "@/server/room/list-rooms";

/** An entry needs the Markdown parser, which a lobby with no listed room can do without. The server renders it too. */
const RoomEntry = dynamic(async () => (await import("@/components/room/room-entry")).RoomEntry);

const REFRESH_MS = 4_000;

export function ListedRooms({ initial }: { initial: LobbyPage }): ReactNode {
  const trpc = useTRPC();
  const query = useInfiniteQuery(
    trpc.rooms.list.infiniteQueryOptions(
      {},
      {
        initialData: { pages: [initial], pageParams: [null] },
        getNextPageParam: ({ nextCursor }) => nextCursor,
        // Each refresh reads every page that is shown.
        refetchInterval: ({ state }) => REFRESH_MS * (state.data?.pages.length ?? 1),
      },
    ),
  );
  const rooms = query.data.pages.flatMap((page) => page.rooms);
  return (
    <section aria-labelledby="listed-rooms">
      <div className="flex items-baseline justify-between gap-4 pb-2">
        <h2 id="listed-rooms" className="font-serif text-3xl tracking-tight">
          In the lobby
        </h2>
        <p role="status" className="text-muted text-xs">
          {query.isError ? "Reconnecting" : "Most recently active first"}
        </p>
      </div>
      <div className="double-rule" />
      {rooms.length === 0 ? (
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
          {rooms.map((room) => (
            <RoomEntry key={room.roomId} room={room} />
          ))}
        </ul>
      )}
      {query.isFetchNextPageError && <FailureNotice error={query.error} className="mt-4" />}
      <ShowMore query={query} />
    </section>
  );
}
