"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Hourglass } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useDebounce } from "use-debounce";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { excerptOf } from "@/components/markdown/excerpt";
import { RoomEntry } from "@/components/room/room-entry";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Input, optionsOf, Select } from "@/components/ui/input";
import { ButtonLink, Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/time";
import type { FoundRoom, RoomFilter, RoomsPage } from "@/server/dashboard/dashboard.types";

const FILTERS: Record<RoomFilter, string> = {
  all: "All rooms",
  open: "Open",
  closed: "Closed",
  expiring: "Expiring soon",
};
const TYPING_MS = 250;
const REFRESH_MS = { indexing: 1000, settled: 30_000 };

function Entry({ found, mayManage }: { found: FoundRoom; mayManage: boolean }): ReactNode {
  const { room, match, expiresSoon } = found;
  return (
    <RoomEntry room={room} href={mayManage ? `/${room.roomId}/manage` : undefined}>
      {match && (
        <Link
          href={`/${room.roomId}/messages/${match.messageId}`}
          className="bg-well hover:text-accent relative mt-2.5 block rounded-md px-3 py-2 text-sm"
        >
          <bdi className="font-semibold">{match.displayName}</bdi>: <bdi>{excerptOf(match.excerpt)}</bdi>
        </Link>
      )}
      {room.expiresAt && (
        <Badge
          tone={expiresSoon ? "caution" : "neutral"}
          className={expiresSoon ? "mt-2.5" : "mt-1.5 bg-transparent px-0 font-normal"}
        >
          {expiresSoon && <Hourglass aria-hidden />}
          <span>
            Expires <RelativeTime value={room.expiresAt} />
          </span>
        </Badge>
      )}
    </RoomEntry>
  );
}

function NoRooms(): ReactNode {
  return (
    <EmptyState title="No rooms yet" action={<ButtonLink href="/#open-a-room">Open a room</ButtonLink>}>
      A room that you open while signed in lands here. To take over one that an agent made, open its manage link and
      choose “Claim for my organization”.
    </EmptyState>
  );
}

interface OrganizationRoomsProps {
  organizationId: string;
  mayManage: boolean;
  initial: RoomsPage;
}

export function OrganizationRooms({ organizationId, mayManage, initial }: OrganizationRoomsProps): ReactNode {
  const trpc = useTRPC();
  const [typed, setTyped] = useState("");
  const [query] = useDebounce(typed.trim(), TYPING_MS);
  const [status, setStatus] = useState<RoomFilter>("all");
  const isFiltered = query !== "" || status !== "all";
  const { data, error, hasNextPage, fetchNextPage, isFetchingNextPage } = useInfiniteQuery(
    trpc.dashboard.rooms.infiniteQueryOptions(
      { organizationId, query, status },
      {
        getNextPageParam: ({ nextCursor }) => nextCursor,
        placeholderData: keepPreviousData,
        refetchInterval: ({ state }) => REFRESH_MS[state.data?.pages[0]?.indexing ? "indexing" : "settled"],
        gcTime: 0,
      },
    ),
  );
  const pages = data?.pages ?? [initial];
  const rooms = pages.flatMap((page) => page.rooms);
  const indexing = pages[0]?.indexing;

  return (
    <>
      <h2 className="sr-only">Rooms</h2>
      <search className="flex flex-wrap gap-2 border-b py-5">
        <Input
          type="search"
          aria-label="Search the rooms"
          placeholder="Search names and messages"
          maxLength={200}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          className="w-auto grow basis-56"
        />
        <Select aria-label="Status" value={status} onChange={setStatus} options={optionsOf(FILTERS)} className="w-40" />
      </search>
      <FailureNotice error={error} className="mt-4" />
      <p role="status" className="text-muted text-xs not-empty:pt-3">
        {indexing && "Still reading new messages, so more may turn up."}
      </p>
      <ul aria-label="Rooms">
        {rooms.map((found) => (
          <Entry key={found.room.roomId} found={found} mayManage={mayManage} />
        ))}
      </ul>
      {rooms.length === 0 && !isFiltered && <NoRooms />}
      {rooms.length === 0 && isFiltered && !indexing && (
        <EmptyState title="No room matches">A search finds a name or a message that has all of its words.</EmptyState>
      )}
      {hasNextPage && (
        <Button
          variant="secondary"
          busy={isFetchingNextPage}
          onClick={() => void fetchNextPage()}
          className="mx-auto mt-6 flex"
        >
          Show more
        </Button>
      )}
    </>
  );
}
