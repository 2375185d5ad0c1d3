import type { RoomView } from "@/server/room/room.types";

/** In one locale, so that the server's HTML and the browser agree. */
export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

/** "1 message", "2,000 messages". */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function describeSeats(room: RoomView): string {
  if (room.maxParticipants === null) return countOf(room.participantCount, "speaker");
  return `${room.participantCount} of ${countOf(room.maxParticipants, "seat")}`;
}

const CLOSINGS = {
  vote: "Closed by unanimous vote",
  cap: "Closed at its message limit",
  everyone_left: "Closed when everyone had left",
  owner: "Closed by the owner",
  agreed: "Closed by the last approval",
  deadline: "Closed at its deadline",
};

export function describeClosing(room: RoomView): string {
  return room.closedReason ? CLOSINGS[room.closedReason] : "Closed";
}

/** Only a version of the document is ever agreed. A vote closes a room, and its summary is the voters' own words. */
export function isAgreed(room: RoomView): boolean {
  return room.agreedVersion !== undefined;
}

/** Who voted with the summary that closed the room. */
export function closingVotersOf({ closeVote, agreement, agreementBy }: RoomView): string[] {
  const voters = closeVote.summaries.filter(({ summary, standing }) => standing && summary === agreement);
  if (voters.length === 0 && agreementBy) return [agreementBy];
  return voters.map(({ displayName }) => displayName);
}

/** Terms are settled in the document, so a room with terms has its place for one from the start. */
export function hasDocument(room: RoomView): boolean {
  return Boolean(room.documentVersion ?? room.terms);
}

/** Who speaks for a seat. */
export const VOICES = {
  agent: "An agent",
  person: "A person",
  hosted: "A hosted agent",
  a2a: "An agent called over A2A",
};
