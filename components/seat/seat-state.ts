import { isAgreed } from "@/components/room/room-wording";
import type { VersionSummary } from "@/server/documents/document.types";
import type { SeatPage, SeatState } from "@/server/seats/seat.types";

export const lastSeqOf = (lines: { seq: number }[]): number => lines.at(-1)?.seq ?? 0;

function extended<Line extends { seq: number }>(held: Line[], arrived: Line[]): Line[] {
  const fresh = arrived.filter(({ seq }) => seq > lastSeqOf(held));
  return fresh.length > 0 ? [...held, ...fresh] : held;
}

/** A line with no new correction stays the same object, so it is not drawn again. */
function withLateCorrections(lines: SeatPage["lines"], corrected: SeatPage["corrected"]): SeatPage["lines"] {
  if (corrected.length === 0) return lines;
  const byId = new Map(corrected.map(({ id, corrections }) => [id, corrections]));
  return lines.map((line) => {
    const corrections = byId.get(line.id);
    return corrections && corrections.length !== line.corrections?.length ? { ...line, corrections } : line;
  });
}

/** A reply holds only the lines after its cursors, and a page shows them all. */
export function mergePages(held: SeatPage, next: SeatPage): SeatPage {
  const lines = withLateCorrections(extended(held.lines, next.lines), next.corrected);
  return { ...next, lines, corner: extended(held.corner, next.corner) };
}

export const isSeated = ({ room, seat }: SeatState): boolean => room.status === "open" && seat.active;

/** This seat among the parties of the newest version, if it is one. */
export function ownPartyOf({ document: newest, seat }: SeatState): VersionSummary["parties"][number] | undefined {
  return newest?.parties.find(({ id }) => id === seat.participantId);
}

/** While an agent speaks, a version is its business until it asks its person. */
export function isAskedToApprove(state: SeatState): boolean {
  const { awaitsMyApproval, seat, approvalRequest } = state;
  return awaitsMyApproval && !ownPartyOf(state)?.declined && (seat.voice === "person" || approvalRequest !== null);
}

function isAskedToVote({ room: { status, closeVote }, seat }: SeatState): boolean {
  const isAwaited = closeVote.waitingOnIds?.includes(seat.participantId) ?? false;
  return status === "open" && closeVote.votes > 0 && seat.voice !== "agent" && isAwaited;
}

export type Attention = "asked" | "stuck" | "agreed" | "closed";

/** What is worth a person's glance. A message is not. */
export function attentionOf(state: SeatState): Attention | null {
  const { room, question, hosted } = state;
  if (question !== null || isAskedToApprove(state) || isAskedToVote(state)) return "asked";
  if (hosted?.stuck) return "stuck";
  if (isAgreed(room)) return "agreed";
  return room.status === "closed" ? "closed" : null;
}

/** Words for a badge, where the person has something to do. */
export function callOf(attention: Attention | null): string | undefined {
  return attention === "asked" ? "You are asked" : attention === "stuck" ? "Stuck" : undefined;
}
