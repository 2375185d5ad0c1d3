import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { countOf } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import { LIMITS } from "@/server/room/limits";
import type { ParticipantView } from "@/server/room/room.types";
import { useOwnedRoom } from "./owned-room";

const PAGE = LIMITS.shownParticipants;

/** The names that a crowded room's view leaves out, a page at a time. */
export function LaterNames({ rowOf }: { rowOf: (participant: ParticipantView) => ReactNode }): ReactNode {
  const { roomRef, view } = useOwnedRoom();
  const { participants: shown, moreParticipants } = view.room;
  const [after, setAfter] = useState(0);
  const { data, error, isFetching } = useQuery(
    useTRPC().rooms.roster.queryOptions(
      { ...roomRef, after, limit: PAGE },
      { enabled: after > 0, placeholderData: keepPreviousData },
    ),
  );
  if (!moreParticipants) return null;
  const isNew = ({ participantId }: ParticipantView): boolean =>
    !shown.some((each) => each.participantId === participantId);
  return (
    <div className="flex flex-col gap-4 border-t pt-4">
      {data && (
        <ul aria-label="More participants" className="divide-y">
          {data.participants.filter(isNew).map(rowOf)}
        </ul>
      )}
      <FailureNotice error={error} />
      <div className="flex items-center gap-3">
        {after > PAGE && (
          <Button variant="secondary" size="sm" onClick={() => setAfter(after - PAGE)}>
            Earlier names
          </Button>
        )}
        {data?.hasMore !== false && (
          <Button variant="secondary" size="sm" busy={isFetching} onClick={() => setAfter(after + PAGE)}>
            Later names
          </Button>
        )}
        <span className="text-muted text-xs">{countOf(shown.length + moreParticipants, "name")} in all</span>
      </div>
    </div>
  );
}
