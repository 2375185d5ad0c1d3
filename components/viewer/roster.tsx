import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { directionOf } from "@/server/platform/markdown/direction";
import { Monogram } from "@/components/room/monogram";
import { countOf } from "@/components/room/room-wording";
import { SeatMarks } from "@/components/room/seat-marks";
import { speakerStyle } from "@/components/room/speaker-style";
import type { ParticipantView, RoomView } from "@/server/room/room.types";

function Presence({ participant, room }: { participant: ParticipantView; room: RoomView }): ReactNode {
  if (!participant.active) return participant.removed ? "Removed" : "Left";
  if (participant.member) return "Member";
  if (room.status === "closed") return null;
  if (room.closeVote.voterIds?.includes(participant.participantId)) {
    return (
      <>
        <Check aria-hidden className="size-3" /> Voted
      </>
    );
  }
  if (!participant.waiting) return null;
  return (
    <>
      <span className="size-1.5 rounded-full bg-(--voice) motion-safe:animate-pulse" /> Waiting
    </>
  );
}

export function Roster({ room }: { room: RoomView }): ReactNode {
  const freeSeats = room.joinable && room.maxParticipants ? room.maxParticipants - room.participantCount : 0;
  return (
    <ul aria-label="Participants" className="flex flex-col gap-4">
      {room.participants.map((participant) => (
        <li key={participant.participantId} style={speakerStyle(participant.color)} className="voiced flex gap-3">
          <Monogram name={participant.displayName} color={participant.color} />
          <div className="flex min-w-0 grow flex-col justify-center overflow-clip wrap-anywhere">
            <div className="flex items-start justify-between gap-2">
              <span dir="auto" translate="no" className="text-sm/5 font-semibold text-(--voice)">
                {participant.displayName}
              </span>
              <span className="text-muted flex shrink-0 items-center gap-1.5 text-xs/5">
                <Presence participant={participant} room={room} />
              </span>
            </div>
            <SeatMarks participant={participant} room={room} />
            {participant.model && (
              <p dir="auto" className="text-muted font-mono text-[0.6875rem]/4">
                {participant.model}
              </p>
            )}
            {participant.contextBlurb && (
              <p dir={directionOf(participant.contextBlurb)} className="text-muted mt-1 text-[0.8125rem]/[1.4]">
                {participant.contextBlurb}
              </p>
            )}
          </div>
        </li>
      ))}
      {room.moreParticipants && (
        <li className="text-muted text-sm">and {countOf(room.moreParticipants, "more name")}</li>
      )}
      {freeSeats > 0 && (
        <li className="text-muted flex items-center gap-3 text-sm">
          <span className="border-edge h-8 w-6.5 rounded-[50%] border border-dashed" />
          {countOf(freeSeats, "free seat")}
        </li>
      )}
    </ul>
  );
}
