import type { ReactNode } from "react";
import { Names } from "@/components/room/names";
import { isAgreed } from "@/components/room/room-wording";
import { Notice } from "@/components/ui/notice";
import { OutcomeCard } from "@/components/viewer/outcome-card";
import { VoteCard } from "@/components/viewer/vote-card";
import type { SeatPage } from "@/server/seats/seat.types";
import { HostedTrouble } from "./hosted-trouble";
import { AgentInvite, LinkToSend } from "./invitations";
import { ASKING, OFFERING, Part } from "./part";
import { Question } from "./question";
import { isSeated } from "./seat-state";
import { VoteButton } from "./vote-button";

/** What is asked of the person now, and how things stand. It comes before all else. */
export function Now({ page, onRead }: { page: SeatPage; onRead: () => void }): ReactNode {
  const { room, seat, question, hosted, inviteUrl, document } = page;
  const { roomId } = room;
  const hasApproved = document?.parties.some(({ name, approved }) => approved && name === seat.displayName);
  const awaited = document?.parties.filter(({ approved }) => !approved).map(({ name }) => name) ?? [];
  return (
    <div className="-order-2 flex min-w-0 flex-col gap-4 empty:hidden">
      {room.test && (
        <Notice tone="caution" title="This room is a test.">
          Nothing that is agreed here counts.
        </Notice>
      )}
      {question && question.asks !== "approval" && (
        <Part title="Your agent asks you" className={ASKING}>
          <Question roomId={roomId} question={question} />
        </Part>
      )}
      {hosted && <HostedTrouble roomId={roomId} hosted={hosted} />}
      {(room.status === "closed" || isAgreed(room)) && <OutcomeCard room={room} onRead={onRead} />}
      {room.paused && (
        <Notice tone="caution">The room’s owner has paused it. Nothing can be said or approved now.</Notice>
      )}
      {isSeated(page) && (
        <>
          {document && hasApproved && !document.agreed && (
            <Notice tone="good" title={`Your seat has approved version ${document.version}.`}>
              It is not agreed yet: it waits for {awaited.length > 0 ? <Names names={awaited} /> : "a second party"}.
            </Notice>
          )}
          {room.closeVote.votes > 0 && (
            <div className="flex flex-col gap-2">
              <VoteCard vote={room.closeVote} />
              <VoteButton page={page} />
            </div>
          )}
          <AgentInvite page={page} />
          {inviteUrl && room.participantCount < 2 && (
            <Part title="Invite the other side" className={OFFERING}>
              <LinkToSend url={inviteUrl} membersOnly={room.membersOnly} />
            </Part>
          )}
        </>
      )}
    </div>
  );
}
