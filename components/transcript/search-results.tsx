import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { directionOf } from "@/server/platform/markdown/direction";
import { countOf } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import type { LineFilter } from "@/server/news/news.inputs";
import type { RoomRef } from "@/server/room/access/access";
import type { MessageView } from "@/server/room/log/message.types";
import { CorrectedMark } from "./corrected-mark";
import { foundIn } from "./found-in";

const PAGE_LINES = 25;

interface SearchResultsProps {
  roomRef: RoomRef;
  /** Changes whenever the room has a new line or correction. The search then runs again. */
  roomState: string;
  filter: LineFilter;
  onJump: (seq: number) => void;
}

function Passage({ text, q }: { text: string; q: string }): ReactNode {
  const [before, found, after] = foundIn(text, q);
  return (
    <bdi dir={directionOf(before + found + after)}>
      {before}
      {found && <mark className="bg-caution-wash text-ink rounded-sm font-semibold">{found}</mark>}
      {after}
    </bdi>
  );
}

function Result({ line, q }: { line: MessageView; q: string }): ReactNode {
  return (
    <>
      <span className="text-muted w-9 shrink-0 text-end text-xs/5 tabular-nums">{line.seq}</span>
      <span className="min-w-0 wrap-anywhere">
        <span className="line-clamp-2">
          {line.corrections && <CorrectedMark />}{" "}
          <bdi translate="no" className={line.role === "participant" ? "font-semibold" : "eyebrow"}>
            {line.displayName}
          </bdi>{" "}
          <Passage text={line.content} q={q} />
        </span>
        {line.corrections?.map(({ revision, text }) => (
          <span key={revision} className="line-clamp-2">
            <span className="text-muted">Correction:</span> <Passage text={text} q={q} />
          </span>
        ))}
        {line.files?.map(({ id, name }) => (
          <span key={id} className="line-clamp-1">
            <span className="text-muted">File:</span> <Passage text={name} q={q} />
          </span>
        ))}
      </span>
    </>
  );
}

/** The lines that match, newest first. */
export function SearchResults({ roomRef, roomState, filter, onJump }: SearchResultsProps): ReactNode {
  const client = useTRPCClient();
  const search = useInfiniteQuery({
    queryKey: ["search", roomRef, filter],
    queryFn: async ({ pageParam: through }) => {
      const { messages } = await client.messages.read.query({ ...roomRef, ...filter, last: PAGE_LINES, through });
      return { messages, roomState };
    },
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ messages }) =>
      messages[0] && messages.length === PAGE_LINES ? messages[0].seq - 1 : undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  // A new key would drop the earlier matches that are on show, so the same query is fetched again.
  const { refetch } = search;
  const isBehind =
    search.isRefetchError ||
    (search.isSuccess && search.fetchStatus === "idle" && search.data.pages[0]?.roomState !== roomState);
  useEffect(() => {
    if (isBehind) void refetch();
  }, [isBehind, roomState, refetch]);

  const lines = search.data?.pages.flatMap(({ messages }) => messages.toReversed());
  const count = lines && `${search.hasNextPage ? "The newest " : ""}${countOf(lines.length, "matching line")}`;

  return (
    <div className="max-h-[25dvh] [scrollbar-width:thin] overflow-y-auto pt-2">
      <FailureNotice error={search.error} />
      <p role="status" className="text-muted px-2 pb-1 text-xs">
        {search.isPending || search.isPlaceholderData ? "Searching…" : lines?.length === 0 ? "No line matches." : count}
      </p>
      <ul aria-label="Matching lines">
        {lines?.map((line) => (
          <li key={line.seq}>
            <button
              type="button"
              onClick={() => onJump(line.seq)}
              className="hover:bg-ink/8 flex w-full gap-2.5 rounded-md py-1 pe-2 text-start text-sm/5 -outline-offset-2"
            >
              <Result line={line} q={filter.q ?? ""} />
            </button>
          </li>
        ))}
      </ul>
      {search.hasNextPage && (
        <Button variant="ghost" size="sm" busy={search.isFetchingNextPage} onClick={() => void search.fetchNextPage()}>
          Show earlier matches
        </Button>
      )}
    </div>
  );
}
