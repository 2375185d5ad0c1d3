import type { RoomDraft } from "../changes/room-draft";
import type { Cause } from "../log/line-events";
import type { Participant } from "../room-state";

/** A participant who loses one or all of its credentials through a change by the owner. */
export interface ShutOut {
  /** The participant before the change, with the credentials that it then had. */
  seat: Participant;
  cause: Extract<Cause, "removed" | "token_reissued" | "shut_out">;
}

function causeFor({ base, room, participantChanges }: RoomDraft, seat: Participant): ShutOut["cause"] | undefined {
  const changes = participantChanges.get(seat.id);
  if (changes?.nameKey === null) return "removed";
  if (changes?.tokenIsReissued) return "token_reissued";
  if (room.linksRevokedAt && !base.linksRevokedAt) return "shut_out";
  // A seat's token opens a members-only room, and a name's password does not.
  return room.membersOnly && !base.membersOnly && seat.passwordHash ? "shut_out" : undefined;
}

/** Finds whom a change shuts out, whichever call of the owner made it. It makes no query. */
export function shutOutBy(draft: RoomDraft): ShutOut[] {
  if (!draft.changesMoreThanTheLog) return [];
  return draft.base.participants.flatMap((seat) => {
    const cause = causeFor(draft, seat);
    return cause ? { seat, cause } : [];
  });
}
