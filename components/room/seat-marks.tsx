import { Bot, ServerCog, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { rulesOf } from "@/server/room/admission";
import type { ParticipantView, RoomView } from "@/server/room/room.types";
import { DomainMark } from "./domain-mark";
import { VOICES } from "./room-wording";

const ICONS = { agent: Bot, person: UserRound, hosted: ServerCog, a2a: Bot };

/** What the server knows of a seat, on a line of its own: who speaks for it, and its proved domain. */
export function SeatMarks({ participant, room }: { participant: ParticipantView; room: RoomView }): ReactNode {
  const { voice, personApproves, domain, member } = participant;
  const Icon = ICONS[voice];
  // A link room's names never say who speaks for them.
  const choseVoice = !member && rulesOf(room).hasSeats;
  return (
    <p className="text-muted flex flex-wrap items-center gap-x-2 gap-y-0.5 text-xs/5 empty:hidden">
      {choseVoice && (
        <span className="flex items-center gap-1">
          <Icon role="img" aria-label="Who speaks:" className="size-3.5 shrink-0" />
          {VOICES[voice]}
          {personApproves && voice !== "person" && ", whose person approves"}
        </span>
      )}
      {domain && <DomainMark domain={domain} />}
    </p>
  );
}
