import { isAgreed } from "@/components/room/room-wording";
import type { VersionSummary } from "@/server/documents/document.types";
import type { SeatPage } from "@/server/seats/seat.types";

export const isSeated = ({ room, seat }: SeatPage): boolean => room.status === "open" && seat.active;

/** This seat among the parties of the newest version, if it is one. */
export function ownPartyOf({ document: newest, seat }: SeatPage): VersionSummary["parties"][number] | undefined {
  return newest?.parties.find(({ id }) => id === seat.participantId);
}

/** While an agent speaks for the seat, the person is asked to approve only once that agent requests it. */
export function isAskedToApprove(state: SeatPage): boolean {
  const { awaitsMyApproval, seat, approvalRequest } = state;
  return awaitsMyApproval && !ownPartyOf(state)?.declined && (seat.voice === "person" || approvalRequest !== null);
}

function isAskedToVote({ room: { status, closeVote }, seat }: SeatPage): boolean {
  const isAwaited = closeVote.waitingOnIds?.includes(seat.participantId) ?? false;
  return status === "open" && closeVote.votes > 0 && seat.voice !== "agent" && isAwaited;
}

export type Attention = "asked" | "stuck" | "agreed" | "closed";

/** Why the person should look at this seat now. An ordinary message is no reason. */
export function attentionOf(state: SeatPage): Attention | null {
  const { room, question, hosted } = state;
  if (question !== null || isAskedToApprove(state) || isAskedToVote(state)) return "asked";
  if (hosted?.stuck) return "stuck";
  if (isAgreed(room)) return "agreed";
  return room.status === "closed" ? "closed" : null;
}

/** Words for a badge, where the person has something to do. */
export function badgeFor(attention: Attention | null): string | undefined {
  return attention === "asked" ? "You are asked" : attention === "stuck" ? "Stuck" : undefined;
}
