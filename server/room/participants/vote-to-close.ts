import { Refusal } from "../../platform/refusal";
import { visitorOf, type SeatAccess } from "../access/access";
import { linkIsAgents } from "../access/seat-keys";
import { changeRoom, runHooks } from "../changes/change-room";
import { closeIfDone, refuseIfClosed, refuseIfPaused } from "../changes/close-room";
import { enforceSystemLineLimit } from "../changes/quota";
import type { RoomDraft } from "../changes/room-draft";
import { LIMITS } from "../limits";
import { asParty, type Cause } from "../log/line-events";
import type { Participant } from "../room-state";
import { roomViewOf } from "../room-view";
import type { VoteInput } from "../room.inputs";
import type { RoomView } from "../room.types";
import type { Context } from "../trpc";
import { tallyOf } from "./tally";

function refuseIfTooEarly({ room, now }: RoomDraft): void {
  const retryAfterSeconds = Math.ceil(LIMITS.minimumLifeSeconds - (+now - +room.createdAt) / 1000);
  if (retryAfterSeconds <= 0) return;
  const message = `A room stays open for its first ${LIMITS.minimumLifeSeconds} s. Vote again in ${retryAfterSeconds} s.`;
  throw new Refusal("too_early", message, { retryAfterSeconds });
}

const given = (words?: string | null): string | null => (words?.trim() ? words : null);

export function castVote(
  draft: RoomDraft,
  { participant: voter, isPerson }: SeatAccess,
  input: Pick<VoteInput, "summary" | "reason">,
): void {
  // A vote in a closed room succeeds and does nothing, which makes the deciding vote safe to retry.
  if (draft.room.closedAt) return;
  refuseIfPaused(draft.room);
  refuseIfTooEarly(draft);
  const votedByPerson = isPerson && !linkIsAgents(voter);
  // An agent's second vote keeps its earlier summary. A person's form shows the summary, so an empty one clears it.
  const keepsWords = voter.voted && !isPerson;
  const summary = given(input.summary) ?? (keepsWords ? voter.summary : null);
  const voteReason = given(input.reason) ?? (keepsWords ? voter.voteReason : null);
  const isRepeat = voter.voted && summary === voter.summary && voteReason === voter.voteReason;
  if (isRepeat && (voter.votedByPerson || !votedByPerson)) return;
  if (voter.voted) enforceSystemLineLimit(draft.room);

  const summarySeq = given(input.summary) ? draft.room.latestSeq + 1 : voter.summarySeq;
  draft.updateParticipant(voter, { voted: true, votedByPerson, summary, summarySeq, voteReason });
  const { votes, needed } = tallyOf(draft.room);
  const words = { summary: summary ?? undefined, reason: voteReason ?? undefined };
  draft.record("voted", { party: asParty(voter), votes, needed, ...words });
  closeIfDone(draft);
}

export function dropVote(draft: RoomDraft, voter: Participant, cause?: Cause): void {
  draft.updateParticipant(voter, { voted: false });
  draft.record("vote_withdrawn", { party: asParty(voter), cause });
}

/** A vote can be withdrawn during a pause. Otherwise the owner could keep it standing until the room closes. */
function withdrawVote(draft: RoomDraft, voter: Participant): void {
  refuseIfClosed(draft.room);
  if (!voter.voted) return;
  enforceSystemLineLimit(draft.room);
  dropVote(draft, voter);
}

export function voteToClose(context: Context, input: VoteInput): Promise<RoomView> {
  const { services } = context;
  return changeRoom(services, visitorOf(context, input), "vote", async ({ draft, tx, access }) => {
    if (input.vote === false) withdrawVote(draft, access.participant);
    else castVote(draft, access, input);
    // A hosted voice may vote along, and close the room.
    if (!draft.isEmpty) await runHooks(services, { draft, tx });
    return roomViewOf(services.presence, { ...access, room: draft.room });
  });
}
