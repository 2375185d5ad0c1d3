import { seatedIn, type RoomState } from "./room-state";
import type { RoomView } from "./room.types";
import { tallyOf } from "./tally";

const spacingAside = (words: string | null): string => words?.trim().replace(/\s+/g, " ") ?? "";

/** Votes are an agreement only if everyone who ever held a seat gave the same words, and could bind that seat. */
function agreedByVote(room: RoomState): string[] {
  if (!room.closedAt || room.admission !== "seats") return [];
  const seats = seatedIn(room);
  const words = spacingAside(seats[0]?.summary ?? null);
  const allSaidSo = seats.every((seat) => seat.voted && !seat.voteIsAdvice && spacingAside(seat.summary) === words);
  return seats.length >= 2 && words !== "" && allSaidSo ? seats.map(({ name }) => name) : [];
}

/** The one place that says who has agreed. Whatever tells a room's outcome follows it. */
export function outcomeOf(room: RoomState): Pick<RoomView, "agreedBy" | "agreedVersion" | "agreement" | "agreementBy"> {
  const { agreement, agreedVersion } = room;
  const closer = agreement === null ? undefined : tallyOf(room).summaries.findLast(({ standing }) => standing);
  return {
    agreedBy: agreedVersion ? room.agreedBy : agreedByVote(room),
    agreedVersion: agreedVersion ?? undefined,
    agreement,
    agreementBy: closer?.displayName,
  };
}
