"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { directionOf } from "@/server/platform/markdown/direction";
import { countOf } from "@/components/room/room-wording";
import { Link } from "@/components/ui/link";
import { Setting } from "@/components/ui/setting";
import { ShowMore } from "@/components/ui/show-more";
import { RelativeTime } from "@/components/ui/time";
import type { AppView } from "@/server/apps/app.types";
import type { HostedRoomView } from "@/server/apps/hosted.types";
import { addressOf, HostedStatusBadge } from "./app-wording";

/** This is shorter than `SLOW_SECONDS`, so that a model which has answered is never shown as slow. */
const REFRESH_MS = 5_000;

interface RecentRoomsProps {
  app: AppView;
  initial: HostedRoomView[];
  pageSize: number;
}

export function RecentRooms({ app, initial, pageSize }: RecentRoomsProps): ReactNode {
  const { hosted } = useTRPCClient();
  const { appId } = app;
  const query = useInfiniteQuery({
    queryKey: ["app-rooms", appId],
    queryFn: async ({ pageParam: before }) => (await hosted.list.query({ appId, before, limit: pageSize })).rooms,
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page[pageSize - 1]?.id,
    initialData: { pages: [initial], pageParams: [undefined] },
    // The browser's Back button shows the list as it was rendered, which lacks any room that was opened since.
    refetchOnMount: "always",
    refetchInterval: REFRESH_MS,
  });
  const rooms = query.data.pages.flat();
  return (
    <Setting title="Rooms" about="From the playground and from the app’s keys, newest first.">
      {rooms.length === 0 && <p className="text-muted text-sm">No rooms yet.</p>}
      <ul className="divide-y empty:hidden">
        {rooms.map((room) => (
          <li key={room.id} className="flex items-start justify-between gap-3 py-3.5 first:pt-0 last:pb-0">
            <div className="min-w-0 wrap-anywhere">
              <Link
                href={addressOf(app, `/rooms/${room.id}`)}
                dir={directionOf(room.goal)}
                className="link line-clamp-2 text-sm"
              >
                {room.goal}
              </Link>
              <p className="text-muted text-xs/5">
                <bdi>{room.sides[0]?.name}</bdi> and <bdi>{room.sides[1]?.name}</bdi> ·{" "}
                {countOf(room.usage.turns, "turn")} · <RelativeTime value={room.created_at} />
              </p>
            </div>
            <HostedStatusBadge room={room} />
          </li>
        ))}
      </ul>
      <FailureNotice error={query.error} />
      <ShowMore query={query} />
    </Setting>
  );
}
