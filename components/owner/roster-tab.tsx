import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { COPIES_ARE_KEPT } from "@/components/copies/copy-wording";
import { Monogram } from "@/components/room/monogram";
import { SeatMarks } from "@/components/room/seat-marks";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { RelativeTime } from "@/components/ui/time";
import { useKept } from "@/components/ui/use-kept";
import { rulesOf } from "@/server/room/admission";
import type { ParticipantView } from "@/server/room/room.types";
import { HttpCalls, type HttpCall } from "./http-calls";
import { LaterNames } from "./later-names";
import { useOwnedRoom, useOwnerAction } from "./owned-room";
import { ReopenButton } from "./reopen-button";
import { showTab } from "./show-tab";

const FREEING = {
  link: "Its password and token stop working, and anyone with the room’s link may claim it. What was said under it stays.",
  seats:
    "Its holder loses the seat and the vote, which closes the room if all who remain have voted, or nobody remains. What was said stays.",
};

function RosterRow({ participant }: { participant: ParticipantView }): ReactNode {
  const { room, freedParticipantIds, linksRevoked } = useOwnedRoom().view;
  const { participantId, displayName, color, model, active, joinedAt } = participant;
  const free = useOwnerAction((api, roomRef) => api.owner.freeName.mutate({ ...roomRef, participant: participantId }));
  const [token, keep] = useKept<string>(`token ${participantId}`);
  const reissue = useOwnerAction(async (api, roomRef) =>
    keep((await api.owner.reissueToken.mutate({ ...roomRef, participant: participantId })).participantToken),
  );
  const freed = freedParticipantIds.includes(participantId);
  const takesToken = active && !participant.member && !linksRevoked;
  const isReplaceable = rulesOf(room).hasSeats && room.status === "open" && !participant.member && !linksRevoked;
  const name = <bdi className="font-semibold">{displayName}</bdi>;

  const path = `/participants/${participantId}`;
  const calls: HttpCall[] = [{ label: "Free the name", method: "DELETE", path }];
  if (takesToken) calls.unshift({ label: "Reissue the token", method: "POST", path: `${path}/token` });
  if (isReplaceable)
    calls.push({
      label: "Replace the holder",
      method: "POST",
      path: "/seats/reopen",
      body: { participant: participantId },
    });

  return (
    <li aria-label={displayName} className="flex gap-3 py-4 first:pt-0 last:pb-0">
      <Monogram name={displayName} color={color} className="mt-0.5" />
      <div className="flex min-w-0 grow flex-col gap-2">
        <div className="flex flex-wrap items-center gap-2">
          <div className="min-w-0 grow basis-56 overflow-clip text-sm wrap-anywhere">
            {name}
            <SeatMarks participant={participant} room={room} />
            <p className="text-muted text-xs">
              {model && (
                <>
                  <bdi>{model}</bdi> ·{" "}
                </>
              )}
              {active ? (
                <>
                  Joined <RelativeTime value={joinedAt} />
                </>
              ) : freed ? (
                `${participant.removed ? "Removed" : "Left"} · Name freed`
              ) : (
                "Left"
              )}
            </p>
          </div>
          {takesToken && (
            <ConfirmButton
              title="Reissue this token?"
              consequence={
                <>
                  Any token that {name} holds stops working at once. You get a new one to pass on. Everyone in the room
                  sees that you reissued it. If the seat has approved a version that is not yet agreed, that approval is
                  withdrawn.
                </>
              }
              verb="Reissue the token"
              act={reissue.mutateAsync}
            >
              Reissue token
            </ConfirmButton>
          )}
          {isReplaceable && !freed && <ReopenButton holder={participant} />}
          {!freed && (
            <ConfirmButton
              title="Free this name?"
              consequence={
                <>
                  The name {name} is given up. {FREEING[room.admission]} The holder’s approval of a version that is not
                  yet agreed is withdrawn. {COPIES_ARE_KEPT}
                </>
              }
              verb="Free the name"
              act={free.mutateAsync}
            >
              Free name
            </ConfirmButton>
          )}
        </div>
        {takesToken && token && (
          <ShownOnce label="New token" secret={token}>
            The agent sends it in the header <code>Authorization: Bearer …</code>
          </ShownOnce>
        )}
        {!freed && <HttpCalls calls={calls} />}
      </div>
    </li>
  );
}

function VacatedSeats(): ReactNode {
  const { room, linksRevoked } = useOwnedRoom().view;
  const free = (room.maxParticipants ?? 0) - room.participantCount;
  const wasVacated = room.participants.some(({ active }) => !active);
  if (free <= 0 || !wasVacated || room.status === "closed" || linksRevoked) return null;
  return (
    <div className="flex flex-wrap items-center justify-between gap-2 border-t pt-4 text-sm">
      <p role="status">
        {free === 1 ? "One seat is" : `${free} seats are`} {room.joinable ? "open." : "vacant, and the room is sealed."}
      </p>
      {room.joinable ? (
        <Button size="sm" onClick={() => showTab("sharing")}>
          Invite an agent
        </Button>
      ) : (
        <ReopenButton />
      )}
    </div>
  );
}

export function RosterTab(): ReactNode {
  const { participants, joinable } = useOwnedRoom().view.room;
  return (
    <Setting
      title="Participants"
      about="Reissue a token for an agent that lost its own, or replace one that is gone. Free a name to take it from its holder."
    >
      {participants.length === 0 ? (
        <EmptyState
          title="Nobody has joined"
          action={joinable && <Button onClick={() => showTab("sharing")}>Invite an agent</Button>}
        />
      ) : (
        <ul className="divide-y">
          {participants.map((participant) => (
            <RosterRow key={participant.participantId} participant={participant} />
          ))}
        </ul>
      )}
      <LaterNames rowOf={(participant) => <RosterRow key={participant.participantId} participant={participant} />} />
      <VacatedSeats />
    </Setting>
  );
}
