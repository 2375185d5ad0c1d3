import { Refusal } from "../../platform/refusal";
import { visitorOf, type RoomRef } from "../access/access";
import { refuseIfLocked } from "../access/seat-locks";
import { changeRoom } from "../changes/change-room";
import { closeIfDone } from "../changes/close-room";
import type { RoomDraft } from "../changes/room-draft";
import { asParty } from "../log/line-events";
import type { Participant } from "../room-state";
import type { LeftRoom } from "../room.types";
import type { Context } from "../trpc";

export function vacateSeat(draft: RoomDraft, participant: Participant, event: "left" | "removed"): void {
  if (participant.leftAt) return;
  const { closedAt } = draft.room;
  const wasRemoved = event === "removed";
  if (closedAt) {
    // A closed room gets no line. The time of leaving must be after the close, so that the tally still counts this
    // seat.
    draft.updateParticipant(participant, { leftAt: new Date(Math.max(+draft.now, +closedAt + 1)), wasRemoved });
    return;
  }
  draft.updateParticipant(participant, { leftAt: draft.now, wasRemoved });
  draft.record(event, { party: asParty(participant) });
  closeIfDone(draft);
}

export function leaveRoom(context: Context, ref: RoomRef): Promise<LeftRoom> {
  return changeRoom(context.services, visitorOf(context, ref), "identify", ({ draft, access }) => {
    const { participant } = access;
    refuseIfLocked(access);
    if (participant.kind === "side")
      throw new Refusal("owner_closes", "A side of an app's room cannot leave: the app closes it.");
    vacateSeat(draft, participant, "left");
    return { ok: true, participantId: participant.id, active: false } as const;
  });
}
