import { rulesOf } from "../admission";
import { seatedIn, type Participant, type RoomState } from "../room-state";
import type { CloseVoteView } from "../room.types";

/** Returns those whose vote counts. Someone who leaves after the close still counts, so that the result stays the same. */
function eligibleVotersOf(room: RoomState): Participant[] {
  const { closedAt } = room;
  if (!rulesOf(room).takesVotes) return [];
  return seatedIn(room).filter(({ leftAt }) => !leftAt || (closedAt && leftAt > closedAt));
}

/** Whether others have voted to close, and the vote waits on this participant. */
export function isVoteAwaited(room: RoomState, { id }: Participant): boolean {
  const eligible = room.closedAt ? [] : eligibleVotersOf(room);
  return eligible.some(({ voted }) => voted) && eligible.some((each) => each.id === id && !each.voted);
}

export function tallyOf(room: RoomState): CloseVoteView {
  const eligible = eligibleVotersOf(room);
  const [voters, awaited] = [eligible.filter(({ voted }) => voted), eligible.filter(({ voted }) => !voted)];
  return {
    votes: voters.length,
    needed: eligible.length,
    voters: voters.map(({ name }) => name),
    waitingOn: awaited.map(({ name }) => name),
    ...(voters.length > 0 && { voterIds: voters.map(({ id }) => id), waitingOnIds: awaited.map(({ id }) => id) }),
    unanimous: voters.length > 0 && voters.length === eligible.length,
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
