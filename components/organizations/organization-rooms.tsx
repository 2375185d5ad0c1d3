"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Hourglass } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { useDebounce } from "use-debounce";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { unmarked } from "@/components/markdown/excerpt";
import { RoomEntry } from "@/components/room/room-entry";
import { CorrectedMark } from "@/components/transcript/corrected-mark";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Input, optionsOf, Select } from "@/components/ui/input";
import { ButtonLink, Link } from "@/components/ui/link";
import { ShowMore } from "@/components/ui/show-more";
import { RelativeTime } from "@/components/ui/time";
import type { FoundRoom, RoomsPage } from "@/server/dashboard/dashboard.types";
import { placesOf } from "@/server/dashboard/search-words";
import { FILTERS, QUERY_CHARACTERS, queryStringOf, searchIn, type RoomSearch } from "./room-search";

const TYPING_MS = 250;
const REFRESH_MS = { indexing: 1000, settled: 30_000 };
const KEPT_FOR_BACK_MS = 300_000;

/** Strips an excerpt's Markdown, unless that would remove a word that was found, such as one in a link's address. */
function readable(excerpt: string, query: string): string {
  const plain = unmarked(excerpt);
  return placesOf(plain, query).length < placesOf(excerpt, query).length ? excerpt : plain;
}

function Entry({ found, query }: { found: FoundRoom; query: string }): ReactNode {
  const { room, match, expiresSoon, mayManage } = found;
  return (
    <RoomEntry room={room} href={mayManage ? `/${room.roomId}/manage` : undefined}>
      {match && (
        <Link
          href={`/${room.roomId}/messages/${match.messageId}`}
          className="bg-well hover:text-accent relative mt-2.5 block rounded-md px-3 py-2 text-sm wrap-anywhere"
        >
          {match.corrected && <CorrectedMark />} <bdi className="font-semibold">{match.displayName}</bdi>:{" "}
          <bdi>{readable(match.excerpt, query)}</bdi>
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
  initial: { search: RoomSearch; page: RoomsPage };
}

export function OrganizationRooms({ organizationId, initial }: OrganizationRoomsProps): ReactNode {
  const trpc = useTRPC();
  const parameters = useSearchParams();
  const opened = searchIn((name) => parameters.get(name));
  const [typed, setTyped] = useState(opened.query);
  const [query] = useDebounce(typed.trim(), TYPING_MS);
  const [status, setStatus] = useState(opened.status);
  const queryString = queryStringOf({ query, status });
  useEffect(() => {
    if (location.search !== queryString) history.replaceState(null, "", location.pathname + queryString);
  }, [queryString]);

  const isFiltered = queryString !== "";
  const search = useInfiniteQuery(
    trpc.dashboard.rooms.infiniteQueryOptions(
      { organizationId, query, status },
      {
        getNextPageParam: ({ nextCursor }) => nextCursor,
        placeholderData: keepPreviousData,
        refetchInterval: ({ state }) => REFRESH_MS[state.data?.pages[0]?.indexing ? "indexing" : "settled"],
        staleTime: 0,
        gcTime: isFiltered ? KEPT_FOR_BACK_MS : 0,
      },
    ),
  );
  const { data, error, refetch, isPlaceholderData } = search;
  const rendered = queryStringOf(initial.search) === queryString ? [initial.page] : [];
  const pages = data?.pages ?? rendered;
  const rooms = pages.flatMap((page) => page.rooms);
  const isEmpty = pages.length > 0 && rooms.length === 0 && !isPlaceholderData;
  const indexing = pages[0]?.indexing;

  return (
    <>
      <h2 className="sr-only">Rooms</h2>
      <search className="flex flex-wrap gap-2 border-b py-5">
        <Input
          type="search"
          aria-label="Search the rooms"
          placeholder="Search names and messages"
          maxLength={QUERY_CHARACTERS}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          className="w-auto grow basis-56"
        />
        <Select aria-label="Status" value={status} onChange={setStatus} options={optionsOf(FILTERS)} className="w-40" />
      </search>
      {error && (
        <div className="mt-4 flex flex-col items-start gap-2">
          <FailureNotice error={error} className="self-stretch" />
          <Button variant="secondary" size="sm" onClick={() => void refetch()}>
            Search again
          </Button>
        </div>
      )}
      <p role="status" className="text-muted text-xs not-empty:pt-3">
        {indexing && "Still reading new messages, so more may turn up."}
      </p>
      <ul aria-label="Rooms">
        {rooms.map((found) => (
          <Entry key={found.room.roomId} found={found} query={query} />
        ))}
      </ul>
      {isEmpty && !isFiltered && <NoRooms />}
      {isEmpty && isFiltered && !indexing && (
        <EmptyState title="No room matches">A search finds a name or a message that has all of its words.</EmptyState>
      )}
      <ShowMore query={search} label="Show more" />
    </>
  );
}
