import { ArrowUp, Search } from "lucide-react";
import { useId, useRef, useState, type ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { formatCount } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import type { RoomRef } from "@/server/room/access/access";
import type { RoomView } from "@/server/room/room.types";
import type { Unread } from "./use-unread";

const SearchPanel = onDemand(async () => (await import("./search-panel")).SearchPanel);

interface TranscriptToolsProps {
  roomRef: RoomRef;
  room: RoomView;
  unread: Unread | null;
  onJump: (seq: number) => void;
}

/** The buttons above a transcript, which jump to the first unread line or open the search. */
export function TranscriptTools({ roomRef, room, unread, onJump }: TranscriptToolsProps): ReactNode {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const [isSearching, setSearching] = useState(false);
  const [visited, setVisited] = useState<Unread | null>(null);

  return (
    <div
      className="shrink-0 print:hidden"
      onKeyDown={({ key }) => {
        if (key !== "Escape") return;
        setSearching(false);
        opener.current?.focus();
      }}
    >
      <div className="flex items-center justify-end gap-2 pt-1">
        {unread && unread !== visited && (
          <Button
            variant="secondary"
            size="sm"
            className="me-auto h-7 rounded-full"
            onClick={() => {
              setVisited(unread);
              onJump(unread.first);
            }}
          >
            <ArrowUp aria-hidden /> First unread · {formatCount(unread.count)} new
          </Button>
        )}
        <Button
          ref={opener}
          variant="ghost"
          size="sm"
          aria-expanded={isSearching}
          aria-controls={id}
          onClick={() => setSearching(!isSearching)}
          className="aria-expanded:bg-ink/10 aria-expanded:text-ink h-7"
        >
          <Search aria-hidden /> Search
        </Button>
      </div>
      <div id={id}>{isSearching && <SearchPanel roomRef={roomRef} room={room} onJump={onJump} />}</div>
    </div>
  );
}
