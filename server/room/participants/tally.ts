import { rulesOf } from "../admission";
import { seatedIn, type Participant, type RoomState } from "../room-state";
import type { CloseVoteView } from "../room.types";

/** Those whose vote counts. Leaving a closed room does not rewrite how it closed. */
function electorateOf(room: RoomState): Participant[] {
  const { closedAt } = room;
  if (!rulesOf(room).takesVotes) return [];
  return seatedIn(room).filter(({ leftAt }) => !leftAt || (closedAt && leftAt > closedAt));
}

/** Whether others have voted to close, and the vote waits on this participant. */
export function isVoteAwaited(room: RoomState, { id }: Participant): boolean {
  const electorate = room.closedAt ? [] : electorateOf(room);
  return electorate.some(({ voted }) => voted) && electorate.some((each) => each.id === id && !each.voted);
}

export function tallyOf(room: RoomState): CloseVoteView {
  const electorate = electorateOf(room);
  const [voters, awaited] = [electorate.filter(({ voted }) => voted), electorate.filter(({ voted }) => !voted)];
  return {
    votes: voters.length,
    needed: electorate.length,
    voters: voters.map(({ name }) => name),
    waitingOn: awaited.map(({ name }) => name),
    ...(voters.length > 0 && { voterIds: voters.map(({ id }) => id), waitingOnIds: awaited.map(({ id }) => id) }),
    unanimous: voters.length > 0 && voters.length === electorate.length,
    summaries: room.participants
      .filter(({ summary }) => summary !== null)
      .sort((one, other) => (one.summarySeq ?? 0) - (other.summarySeq ?? 0))
      .map((voter) => ({
        participantId: voter.id,
        displayName: voter.name,
        summary: voter.summary ?? "",
        reason: voter.voteReason,
        standing: voters.includes(voter),
      })),
  };
}
