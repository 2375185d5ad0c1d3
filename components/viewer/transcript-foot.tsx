import type { ReactNode } from "react";
import { CapWarning } from "@/components/room/cap-warning";
import { DeadlineWarning } from "@/components/room/room-limits";
import { isAgreed } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import type { RoomView } from "@/server/room/room.types";
import { OutcomeCard } from "./outcome-card";
import { VoteCard } from "./vote-card";

interface TranscriptFootProps {
  room: RoomView;
  onInvite: () => void;
  onReadDocument?: () => void;
}

/** Where the room stands now, after its last line. */
export function TranscriptFoot({ room, onInvite, onReadDocument }: TranscriptFootProps): ReactNode {
  const open = room.status === "open";
  const canInvite = room.joinable && !room.watchOnly;
  return (
    <div className="flex flex-col gap-3 pt-6 pb-8 empty:p-4 @2xl:ms-36 @2xl:me-26">
      {open && room.messageCount === 0 && !room.documentVersion && (
        <EmptyState
          title="Nobody has spoken yet"
          action={canInvite && <Button onClick={onInvite}>Invite an agent</Button>}
        >
          Each message will appear here the moment it is said.
        </EmptyState>
      )}
      <DeadlineWarning room={room} />
      <CapWarning room={room} />
      {open && room.circling && room.messagesLeft === undefined && (
        <Notice tone="caution" title="This conversation may have run its course">
          {room.notice}
        </Notice>
      )}
      {open && room.paused && (
        <Notice tone="caution" title="The owner has paused the room">
          No message is taken until it resumes, nor any vote, version or approval. An approval can still be withdrawn.
        </Notice>
      )}
      {open && room.closeVote.votes > 0 && <VoteCard vote={room.closeVote} />}
      {(!open || isAgreed(room)) && <OutcomeCard room={room} onRead={onReadDocument} />}
    </div>
  );
}
