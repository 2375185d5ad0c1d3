import type { ReactNode } from "react";
import { CapWarning } from "@/components/room/cap-warning";
import { Names } from "@/components/room/names";
import { DeadlineWarning } from "@/components/room/room-limits";
import { isAgreed } from "@/components/room/room-wording";
import { Notice } from "@/components/ui/notice";
import { OutcomeCard } from "@/components/viewer/outcome-card";
import { VoteCard } from "@/components/viewer/vote-card";
import type { SeatPage } from "@/server/seats/seat.types";
import { HostedTrouble } from "./hosted-trouble";
import { AgentInvite, SeatInvite } from "./invitations";
import { MandateButton } from "./mandate-button";
import { ASKING, Part } from "./part";
import { Question } from "./question";
import { isSeated, ownPartyOf } from "./seat-state";
import { VoteButton } from "./vote-button";

/** Shows the seat's approval while it could still become binding, also after the person has left. */
function OpenApproval({ page }: { page: SeatPage }): ReactNode {
  const { room, document: newest } = page;
  if (!newest || newest.agreed || room.status === "closed" || !ownPartyOf(page)?.approved) return null;
  const awaited = newest.parties.filter(({ approved }) => !approved).map(({ name }) => name);
  const otherwise = newest.unmet?.includes("all_seats") ? "every seat to be taken by a party" : "a second party";
  return (
    <Notice tone="good" title={`Your seat has approved version ${newest.version}.`}>
      It is not agreed yet: it waits for {awaited.length > 0 ? <Names names={awaited} /> : otherwise}.
    </Notice>
  );
}

/** What is asked of the person now, and how things stand. It is at the top of the page. */
export function Now({ page, onRead }: { page: SeatPage; onRead: () => void }): ReactNode {
  const { room, question, hosted } = page;
  const { roomId } = room;
  const isAboutLimit = question?.asks === "held_limit";
  return (
    <div className="-order-2 flex min-w-0 flex-col gap-4 empty:hidden">
      {room.test && (
        <Notice tone="caution" title="This room is a test.">
          Nothing that is agreed here counts.
        </Notice>
      )}
      {question && (
        <Part title={isAboutLimit ? "Your agent was stopped" : "Your agent asks you"} className={ASKING}>
          <Question roomId={roomId} question={question} />
          {isAboutLimit && <MandateButton page={page} />}
        </Part>
      )}
      {hosted && <HostedTrouble roomId={roomId} hosted={hosted} isRemote={page.seat.voice === "a2a"} />}
      {(room.status === "closed" || isAgreed(room)) && <OutcomeCard room={room} onRead={onRead} />}
      {room.paused && (
        <Notice tone="caution">
          The room’s owner has paused it. Nothing can be said or approved now. An approval can still be withdrawn.
        </Notice>
      )}
      <DeadlineWarning room={room} />
      <CapWarning room={room} />
      <OpenApproval page={page} />
      {isSeated(page) && (
        <>
          {room.closeVote.votes > 0 && (
            <div className="flex flex-col gap-2">
              <VoteCard vote={room.closeVote} />
              <VoteButton page={page} />
            </div>
          )}
          <AgentInvite page={page} />
          <SeatInvite page={page} />
        </>
      )}
    </div>
  );
}
